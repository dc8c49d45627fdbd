// Sends taps to the app and shows the pages that it answers with. It knows no rule and no screen.
//
// `wire` is how this copy reaches the app:
//   send(method, path, body) -> Response, however many tries that takes
//   calculate(path, signal) -> Response, without holding up `send`
//   follow(path, body, signal, told) -> Response: a calculation that gives `told` its news, line by line
//   path(), address(path): the app's path for the window's address, and the other way round
//   save(file): hands a file to the player
//   shown(): called after each page
//   hold({ id, fields, source, submitter }) -> answered(refusal), if it has this: called as a tap joins the queue
//
// A button or form with data-do is an action. A form with data-saves also sends each field as it is changed.
// An action inside data-shows brings the element of that id into view.

import { keepInView, keyed, tapFace, typed } from "./dice.js";
import { editedIn, enteredIn, read, unkept, unsaved, untickRivals, withinLimit } from "./forms.js";
import { attend } from "./lab.js";
import { holdingStill, patch } from "./patch.js";
import { isOffered, meaning, misplaced, noticing } from "./taps.js";
import { askWhich } from "./which.js";
import { calculate, forget, stop, unbegun } from "./working.js";

const TYPING_MS = 500;
const LEFT = "wavering entries";
const MOVED_ON = "The screen had moved on, so that tap was not used.";
const $ = (selector) => document.querySelector(selector);

let wire;
let queue = Promise.resolve();
let awake;
let pending = 0;
let shownPath;
let byOthers = 0; // how many pages have come of someone else's action
let typing;
let isFleeting = false;
const waiting = new Set(); // what the taps in the queue mean
const unsent = new Map(); // fields of saving forms, each with whether it is in the queue yet
const unanswered = new Map(); // by their ids, the entries that the app has yet to take in
const drafts = new Map(); // pages that were left with something typed in them
const places = new Map(); // how far down each page was when it was left

export const state = () => $("#page").dataset;

// What is `fleeting` is about the page as it now is, and goes when that moves on or the player taps again.
export function say(words, fleeting = false) {
  isFleeting = fleeting;
  $("#toast p").textContent = words;
  $("#toast").hidden = !words;
}

// One thing at a time, so that pages are shown in the order that they were asked for.
function inTurn(work) {
  pending += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(work)
    .catch((error) => say(error.message))
    .finally(() => (document.body.ariaBusy = String(--pending > 0)));
  return queue;
}

async function fetchPage(path) {
  const response = await wire.send("GET", path);
  const parsed = new DOMParser().parseFromString(await response.text(), "text/html");
  if (parsed.querySelector("#page")) return parsed;
  const words = Object.assign(document.createElement("p"), { textContent: parsed.body.textContent });
  parsed.body.innerHTML = '<div id="page"><main tabindex="-1"></main></div>';
  parsed.querySelector("main").append(words);
  return parsed;
}

function shown(parsed, path) {
  shownPath = path;
  document.title = parsed.title || document.title;
  $("#told").textContent = state().told ?? "";
  attend(wire);
  wire.shown();
  settleIn();
}

function settleIn() {
  for (const form of unbegun()) form.requestSubmit();
  stayAwake();
}

function toTheTop() {
  scrollTo(0, 0);
  ($("#question") ?? $("main")).focus({ preventScroll: true });
  const answers = $("#question > form:last-of-type");
  // A long question takes the room above it, unless there is news there.
  if (answers && !$(".news") && answers.getBoundingClientRect().bottom > innerHeight) $("#question").scrollIntoView();
  $(".problem")?.scrollIntoView({ block: "center" });
}

async function open(path, returning = false) {
  const parsed = await fetchPage(path);
  const [old, next, draft] = [$("#page"), parsed.querySelector("#page"), drafts.get(path)];
  stop();
  drafts.delete(path);
  places.set(shownPath, scrollY);
  if (editedIn(old).length) drafts.set(shownPath, old);
  noticing(false, () => {
    old.replaceWith(draft ?? next);
    if (draft) patch(draft, next, unsent);
    toTheTop();
    if (returning) scrollTo(0, places.get(path) ?? 0);
  });
  shown(parsed, path);
}

// A mark far down the board may bring news at its top, such as a warband wavering.
function tellIfUnseen(old) {
  const news = $(".news");
  const words = news?.dataset.says;
  if (words && words !== old && $("#toast").hidden && news.getBoundingClientRect().top < 0) say(words, true);
}

// The same page, as it now is. `expected` is the state number that it will have if nobody else has acted.
async function update({ expected = state().number, touched, closing = false, path = shownPath } = {}) {
  const parsed = await fetchPage(path);
  const [page, next] = [$("#page"), parsed.querySelector("#page")];
  const [others, movedOn] = [next.dataset.number !== expected?.toString(), next.dataset.view !== page.dataset.view];
  const busy = document.activeElement?.matches("input:not([type=checkbox]), select, textarea") || $(".card[open]");
  byOthers += others;
  if ((movedOn && isFleeting) || (page.dataset.battle && !next.dataset.battle)) say("");
  const shows = closing && touched?.closest("[data-shows]")?.dataset.shows;
  const oldNews = $(".news")?.dataset.says;
  noticing(others, () => {
    holdingStill(touched, () => {
      const fold = closing && touched?.closest("details[data-closes]");
      patch(page, next, unsent);
      if (!fold) return;
      if (fold.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
      fold.open = false;
    });
    if (shows) document.getElementById(shows)?.scrollIntoView();
    if (movedOn && (touched || !busy)) toTheTop();
  });
  tellIfUnseen(oldNews);
  if (!$(".answer .working:not([hidden])")) stop();
  shown(parsed, path);
}

// The browser may refuse, and takes the lock back whenever the page is hidden.
async function stayAwake() {
  const held = awake;
  awake = "playing" in state() && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
  await awake;
  (await held)?.release();
}

function go(path, returning) {
  history[path === wire.path() ? "replaceState" : "pushState"](null, "", wire.address(path));
  return open(path, returning);
}

export const arrive = () => inTurn(() => open(wire.path()));

// Catch up with another screen, without disturbing what is open or half typed on this one.
export const refresh = (number) => inTurn(() => (number === undefined || number !== state().number) && update());

const tapId = () => [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const post = (path, fields, number, tap) => wire.send("POST", path, JSON.stringify({ ...fields, number: Number(number), tap }));

// The work of a tap, which gives the words that it was refused with, if it was.
function tapInTurn(tap, work) {
  const answered = wire.hold?.(tap);
  inTurn(() => work().catch(({ message }) => (say(message), message)).then(answered));
}

// Saves these fields of one form.
export function enter(fields, id = tapId()) {
  const [{ form }, entered, { acts }] = [fields[0], enteredIn(fields), state()];
  const sent = { ...JSON.parse(form.dataset.saves), entered };
  for (const field of fields) unsent.set(field, true);
  unanswered.set(id, [acts, sent, state().number]);
  tapInTurn({ id, fields }, async () => {
    const { number } = state();
    const response = await post(acts, sent, number, id);
    unanswered.delete(id);
    const refusal = !response.ok && (await response.text());
    if (refusal) say(refusal);
    await update({ expected: Number(number) + response.ok });
    const now = enteredIn(fields);
    for (const field of fields) if (now[field.name] === entered[field.name]) unsent.delete(field);
    return refusal;
  });
}

function save() {
  clearTimeout(typing);
  const fields = [...unsent].filter(([field, queued]) => !queued && field.form && field.validity.valid).map(([field]) => field);
  for (const form of new Set(fields.map((field) => field.form))) enter(fields.filter((field) => field.form === form));
}

// A reload cuts the queue short, so the next page in this tab sends what was in it. Its id keeps each from counting twice.
function leaveEntries() {
  save();
  try {
    sessionStorage.setItem(LEFT, JSON.stringify([...unanswered]));
  } catch {} // the browser may allow no storage
}

function entriesLeft() {
  try {
    const left = JSON.parse(sessionStorage.getItem(LEFT)) ?? [];
    sessionStorage.removeItem(LEFT);
    return left;
  } catch {
    return [];
  }
}

function enterAgain([id, entry]) {
  unanswered.set(id, entry);
  inTurn(async () => {
    const response = await post(...entry, id);
    unanswered.delete(id);
    if (!response.ok) say(await response.text());
    if (!$("#loading")) await update({ expected: Number(state().number) + response.ok });
  });
}

function mayLeave(but) {
  const warning = unsaved(but);
  if (warning && !confirm(`${warning} Go on without it?`)) return false;
  for (const field of editedIn(document)) if (field.form !== but) field.form.reset();
  return true;
}

// `answered` is what was sent before, with the answer to a question that the app then asked.
// A tap that has an `id` already is one made before a reload.
export function act(source, submitter, { answered, id } = {}) {
  const { post: path = state().acts, then, sure, repeats, whole } = source.dataset;
  const [control, isForm] = [submitter ?? source, source.matches("form")];
  const meant = control.matches("button") && meaning(control);
  if ((waiting.has(meant) && repeats === undefined) || (sure && !id && !confirm(sure))) return;
  id ??= tapId();
  const [fields, seen] = [isForm ? read(source, submitter) : async () => ({}), { number: state().number, byOthers }];
  const does = JSON.parse(source.dataset.do);
  save();
  if (meant) waiting.add(meant);
  tapInTurn({ id, fields: editedIn(source), source, submitter }, async () => {
    try {
      // A tap may follow this screen's own actions, if they left its button as it was, but never an unseen one.
      const alone = seen.byOthers === byOthers;
      if (alone && meant && !isOffered(meant)) return say(MOVED_ON, true), MOVED_ON;
      if (then && !mayLeave(source)) return;
      const { number } = state();
      const sent = whole === undefined && (answered ?? { ...does, ...(await fields()) });
      const response = await (sent
        ? post(path, sent, alone ? number : seen.number, id)
        : wire.send("POST", path, withinLimit(source.querySelector("[type=file]"))));
      if (response.status === 300) return askWhich(await response.json(), (answer) => act(source, submitter, { answered: { ...sent, ...answer } }));
      const words = await response.text();
      say(words);
      if (response.ok && isForm && !source.dataset.saves) source.reset();
      const next = response.ok && (response.headers.get("Location") || then);
      if (next && next !== wire.path()) await go(next, "returns" in source.dataset);
      else await update({ expected: number && Number(number) + response.ok, touched: control, closing: response.ok });
      return !response.ok && words;
    } finally {
      waiting.delete(meant);
      for (const file of source.querySelectorAll("[type=file]")) file.value = "";
    }
  });
}

async function download(path) {
  const response = await wire.send("GET", path);
  const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)[1];
  if (!name) throw new Error("That can no longer be saved.");
  const blob = await response.blob();
  await wire.save(new File([blob], name, { type: blob.type }));
}

function follow(link) {
  const path = link.getAttribute("href");
  say("");
  save();
  inTurn(() => (link.hasAttribute("download") ? download(path) : mayLeave() && go(path)));
}

// The page may have lost a file's field while its picker was open, and then no event of it would arrive here.
function watchPicker(input) {
  input.onchange = () => input.isConnected || say("The page changed while you were choosing, so that file was not used.");
}

function reveal(place) {
  $("#menu")?.removeAttribute("open");
  place.parentElement.closest("details")?.setAttribute("open", "");
  place.scrollIntoView();
}

function clicked(event) {
  const slip = misplaced(event);
  if (slip === "others") say("Another screen changed this just as you tapped. Look, and tap again.", true);
  if (slip === "own" && event.target.closest(".bar > button")) say("Two quick taps count as one. Tap again for another step.", true);
  if (slip) return event.preventDefault(), event.stopPropagation();
  if (isFleeting) say("");
  if (event.target.matches("[type=file]")) watchPicker(event.target);
  const target = event.target.closest("a[href^='/'], button");
  if (!target) return;
  if (target.matches("a")) event.preventDefault(), follow(target);
  else if (target.dataset.do) act(target);
  else if (target.dataset.face) tapFace(target);
  else if (target.dataset.scroll) reveal(document.getElementById(target.dataset.scroll));
  else if ("stop" in target.dataset) stop();
  else if ("back" in target.dataset) history.back();
  else if ("print" in target.dataset) print();
  else if (target.closest("#toast")) say("");
}

function submitted(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form.dataset.saves === form.dataset.do && form.dataset.saves) return save();
  if (form.dataset.do) return act(form, submitter);
  const path = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form, submitter))}`;
  if (form.dataset.answer) return calculate(wire, form, path).catch((error) => say(error.message));
  inTurn(() => {
    history.replaceState(null, "", wire.address(path));
    const onward = submitter?.getAttribute("formaction");
    return onward ? go(path.replace(/^[^?]*/, onward)) : update({ path });
  });
}

function changed({ target, type }) {
  const { form, name } = target;
  if (form?.dataset.answer) forget(form);
  if (form?.dataset.saves && name) {
    if (type === "input") unsent.set(target, false);
    clearTimeout(typing);
    if (type === "change") save();
    else typing = setTimeout(save, TYPING_MS);
  }
  if (type === "change" && target.closest("[data-auto]")) untickRivals(target), form.requestSubmit();
}

// A card that opens at the foot of the screen would have its buttons under the dock.
function toggled({ target }) {
  if (target.matches(".card[open]")) noticing(false, () => target.querySelector(".member").scrollIntoView({ block: "nearest" }));
}

export function saveByLink(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

// `path` is that of the page that is on screen already.
export function start(connection, path = connection.path()) {
  [wire, shownPath] = [connection, path];
  attend(wire);
  document.addEventListener("click", clicked, { capture: true });
  document.addEventListener("submit", submitted);
  document.addEventListener("input", changed);
  document.addEventListener("input", typed);
  document.addEventListener("change", changed);
  document.addEventListener("toggle", toggled, { capture: true });
  document.addEventListener("keydown", keyed);
  document.addEventListener("visibilitychange", () => (save(), stayAwake()));
  visualViewport.addEventListener("resize", keepInView);
  addEventListener("popstate", () => (say(unkept()), save(), arrive()));
  addEventListener("beforeunload", (event) => (waiting.size || unsaved()) && event.preventDefault());
  addEventListener("pagehide", leaveEntries);
  entriesLeft().forEach(enterAgain);
  return $("#loading") ? arrive() : inTurn(settleIn);
}
