// Sends taps to the app and shows the pages that it answers with. It knows no rule and no screen.
//
// `wire` is how this copy reaches the app:
//   send(method, path, body) -> Response
//   calculate(path, signal) -> Response, without holding up `send`
//   path(), address(path): the app's path for the window's address, and the other way round
//   shown(): called after each page

import { calculate, stop } from "./working.js";

const DOUBLE_TAP = { ms: 400, px: 24 };
const $ = (selector) => document.querySelector(selector);

let wire;
let queue = Promise.resolve();
let awake;
let pending = 0;
let lastTap = { at: -Infinity };
let seenElsewhere = 0; // how many pages have come of someone else's action

export const state = () => $("#page").dataset;

export function say(words) {
  $("#toast p").textContent = words;
  $("#toast").hidden = !words;
}

// One thing at a time, so that pages are shown in the order that they were asked for.
function inTurn(work) {
  pending += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(work)
    .catch((error) => say(error instanceof TypeError ? "No link: that may not have been saved. Look before you tap again." : error.message))
    .finally(() => (document.body.ariaBusy = String(--pending > 0)));
  return queue;
}

function keyOf(control) {
  const owner = control.form?.dataset.do ?? control.form?.getAttribute("action");
  if (control.matches("summary")) return control.parentElement.id;
  if (control.dataset.do) return control.dataset.do.replace(/"(count|off)": [^,}]*,? ?/, "");
  return control.name ? [owner, control.name, control.matches("[type=checkbox], [type=radio], button") && control.value].join() : control.id;
}

const isEdited = (control) =>
  control.matches("select")
    ? [...control.options].some((option) => option.selected !== option.defaultSelected)
    : control.checked !== control.defaultChecked || control.value !== (control.matches("[type=checkbox], [type=radio]") ? control.value : control.defaultValue);

// `keep`: "all" of what the player has open and typed, only what is "open", or "nothing".
async function show(path, keep) {
  const response = await wire.send("GET", path);
  const parsed = new DOMParser().parseFromString(await response.text(), "text/html");
  const [old, next] = [$("#page"), parsed.querySelector("#page")];
  if (!next) throw new Error(parsed.body.textContent);
  const focused = old.contains(document.activeElement) && keyOf(document.activeElement);
  const asked = $("#question")?.dataset.asks;
  const twin = (key) => [...next.querySelectorAll("summary, button, input, select, textarea")].find((c) => keyOf(c) === key);
  let returnTo = focused;
  if (keep !== "nothing") {
    for (const open of old.querySelectorAll("details[id][open]")) {
      const closes = keep === "open" && "closes" in open.dataset;
      if (closes && open.contains(document.activeElement)) returnTo = open.id;
      if (!closes) parsed.getElementById(open.id)?.setAttribute("open", "");
    }
  }
  if (keep === "all") {
    for (const control of old.querySelectorAll("input, select, textarea")) {
      if (isEdited(control)) twin(keyOf(control))?.replaceWith(control);
    }
    for (const answer of old.querySelectorAll(".answer")) parsed.getElementById(answer.id)?.replaceWith(answer);
  } else stop();
  old.replaceWith(next);
  document.title = parsed.title;
  if (next.dataset.number !== old.dataset.number) $("#told").textContent = next.dataset.told ?? "";
  const question = $("#question");
  const moved = question?.dataset.asks !== asked;
  if (keep === "nothing" || (moved && keep === "open")) {
    scrollTo(0, 0);
    (question ?? $("main")).focus({ preventScroll: true });
  } else if (returnTo) {
    (twin(returnTo) ?? $("main")).focus({ preventScroll: true });
  }
  wire.shown();
  stayAwake();
}

// The browser may refuse, and takes the lock back whenever the page is hidden.
async function stayAwake() {
  const held = awake;
  awake = "playing" in state() && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
  await awake;
  (await held)?.release();
}

function go(path, keep = "nothing") {
  history[keep === "nothing" && path !== wire.path() ? "pushState" : "replaceState"](null, "", wire.address(path));
  return show(path, keep);
}

// Catch up with another screen, without disturbing what is open or half typed on this one.
export const refresh = (number) =>
  inTurn(async () => {
    if (number !== undefined && number === state().number) return;
    await show(wire.path(), "all").then(() => (seenElsewhere += 1), () => {});
  });

async function base64(file, megabytes) {
  if (file.size > megabytes * 1e6) throw new Error(`${file.name} is over the limit of ${megabytes} MB.`);
  const reader = new FileReader();
  await new Promise((done, fail) => Object.assign(reader, { onload: done, onerror: fail }).readAsDataURL(file));
  return reader.result.split(",").pop();
}

async function fieldsOf(form, data) {
  const fields = {};
  for (const [name, value] of data) {
    const text = value instanceof File ? await base64(value, form.elements[name].dataset.most) : value;
    fields[name] = name in fields ? [fields[name], text].flat() : text;
  }
  return fields;
}

function act(source, data = []) {
  const { post, then, sure, queues } = source.dataset;
  if ((pending && queues === undefined && lastTap.acting) || (sure && !confirm(sure))) return;
  const [{ acts, number }, seen] = [state(), seenElsewhere];
  lastTap.acting = true;
  inTurn(async () => {
    try {
      // Quick ticks may follow this screen's own actions, but never one that the player has not seen.
      const basis = Number(queues !== undefined && seen === seenElsewhere ? state().number : number);
      const fields = { ...JSON.parse(source.dataset.do), ...(await fieldsOf(source, data)), number: basis };
      const response = await wire.send("POST", post ?? acts, JSON.stringify(fields));
      say(response.ok ? "" : await response.text());
      const path = response.headers.get("Location") || then;
      if (response.ok) await (path ? go(path) : show(wire.path(), "open"));
      if (response.status === 409) await show(wire.path(), "all");
      if (Number(state().number) !== basis + 1 || !response.ok) seenElsewhere += 1;
    } finally {
      lastTap.acting = false;
      for (const file of source.querySelectorAll("[type=file]")) file.value = "";
    }
  });
}

async function download(path) {
  const response = await wire.send("GET", path);
  const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)[1];
  if (!name) throw new Error("That can no longer be saved.");
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: name }).click();
}

// The second half of a double tap would land on whatever the first half brought up.
function isSecondTap(event) {
  const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP.px;
  return event.detail > 0 && near && event.timeStamp - lastTap.at < DOUBLE_TAP.ms;
}

function clicked(event) {
  if (isSecondTap(event)) return event.preventDefault(), event.stopPropagation();
  const target = event.target.closest("a[href^='/'], button");
  if (!target) return;
  if (target.closest("[data-do]") && event.detail) Object.assign(lastTap, { at: event.timeStamp, x: event.clientX, y: event.clientY });
  if (target.matches("a")) {
    event.preventDefault();
    const path = target.getAttribute("href");
    inTurn(() => (target.hasAttribute("download") ? download(path) : go(path)));
  } else if (target.dataset.do) act(target);
  else if (target.dataset.scroll) document.getElementById(target.dataset.scroll).scrollIntoView();
  else if ("stop" in target.dataset) stop();
  else if ("back" in target.dataset) history.back();
  else if ("print" in target.dataset) print();
  else if (target.closest("#toast")) say("");
}

function submitted(event) {
  event.preventDefault();
  const [form, data] = [event.target, new FormData(event.target, event.submitter)];
  if (form.dataset.do) act(form, data);
  else if (form.dataset.answer) calculate(wire, form, data).catch((error) => say(error.message));
  else inTurn(() => go(`${form.getAttribute("action")}?${new URLSearchParams(data)}`, "open"));
}

const open = () => inTurn(() => show(wire.path(), "nothing"));

export function start(connection) {
  wire = connection;
  document.addEventListener("click", clicked, { capture: true });
  document.addEventListener("submit", submitted);
  document.addEventListener("change", ({ target }) => target.closest("[data-auto]") && target.form.requestSubmit());
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("popstate", open);
  return $("#loading") ? open() : inTurn(stayAwake);
}
