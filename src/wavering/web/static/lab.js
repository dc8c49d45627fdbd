// The lab's pages: a study that sharpens as it is played, and a battle to step through. web/studying.py sends the news.

import { patch } from "./patch.js";

const KEPT = "wavering lab ";
const MOST_KEPT = 12; // studies; the oldest makes way
let attended;
let running;

const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: `<div data-shown>${html}</div>` }).content.firstChild;

// Gives each piece of news to `heard`, and rejects if it ends before the last.
async function follow(wire, place, body, heard) {
  const { signal } = (running = new AbortController());
  let done = false;
  const told = (line) => {
    const news = JSON.parse(line);
    if (signal.aborted) return;
    if (news.refused) done = news;
    else (done ||= news.done), heard(news);
  };
  const response = await wire.follow(place.dataset.work, body, signal, told).catch((error) => {
    throw signal.aborted || !(error instanceof TypeError) ? error : new Error("The link was lost.");
  });
  if (!response.ok) throw new Error(await response.text());
  if (!done || done.refused) throw new Error(done.refused ?? "The battles did not finish.");
}

const saving = (wire, latest) => () => wire.save(new File([latest.page], latest.name, { type: "text/html" }));

// The latest of each study stays with the tab, so that Back and a reload lose no battles.
function keep(key, latest) {
  try {
    const others = Object.keys(sessionStorage).filter((other) => other.startsWith(KEPT) && other !== key);
    if (others.length >= MOST_KEPT) sessionStorage.removeItem(others.sort((one, other) => kept(one).at - kept(other).at)[0]);
    sessionStorage.setItem(key, JSON.stringify({ ...latest, at: Date.now() }));
  } catch {} // with no room, it is only played again
}

function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function study(wire, place) {
  const $ = (selector) => place.querySelector(selector);
  const key = KEPT + place.dataset.key;
  const latest = kept(key);
  let broken = ""; // unlike a Stop this is not kept, since leaving the page breaks the link too

  function show(news) {
    Object.assign(latest, news);
    const { done, html, share } = latest;
    const stopped = latest.stopped || broken;
    if (news.html) patch($("[data-shown]"), parsed(news.html), new Map());
    if (news.html || "stopped" in news) keep(key, latest);
    const why = stopped && (html ? `${stopped} This answer is unfinished.` : `${stopped} There is no answer yet.`);
    $("[data-words]").textContent = [why, why && html ? latest.rests_on : latest.words].filter(Boolean).join(" ") || $("[data-words]").textContent;
    $("[data-said]").textContent = why || (done ? (html ? "The answer is ready." : latest.words) : "");
    if (share !== undefined) $("progress").value = share;
    $("progress").hidden = Boolean(done || stopped);
    $(".status").classList.toggle("unfinished", Boolean(stopped));
    [$("[data-halt]").hidden, $("[data-resume]").hidden, $("[data-save]").disabled] = [Boolean(done || stopped), !stopped, !html];
  }

  async function play() {
    broken = "";
    show({ stopped: "" });
    const awake = navigator.wakeLock?.request("screen").catch(() => {}); // a phone that locks would stop it
    await follow(wire, place, latest.place ?? "", show).catch((error) => error.name === "AbortError" || ((broken = error.message), show({})));
    (await awake)?.release();
  }

  $("[data-halt]").onclick = () => (running.abort(), show({ stopped: "Stopped." }), $("[data-resume]").focus(), wire.shown());
  $("[data-resume]").onclick = () => (play(), $("[data-halt]").focus());
  $("[data-save]").onclick = saving(wire, latest);
  const goOn = () => latest.done || latest.stopped || (running?.abort(), play());
  onpageshow = (event) => event.persisted && place.isConnected && goOn();
  show({ ...latest });
  goOn();
}

function stepThrough(wire, place, news) {
  const $ = (selector) => place.querySelector(selector);
  $("[data-shown]").replaceWith(parsed(news.html));
  const [steps, slider, whole] = [place.querySelectorAll("template"), $("[type=range]"), $("[data-whole-table]")];
  const [path, query] = wire.path().split("?");
  const asked = new URLSearchParams(query);

  function show(n) {
    slider.value = n;
    const step = steps[slider.value];
    $("[data-step]").replaceChildren(step.content.cloneNode(true));
    if (whole.ariaPressed === "true") $(".map svg").setAttribute("viewBox", step.dataset.table);
    for (const button of place.querySelectorAll("[data-by]")) button.disabled = !steps[slider.valueAsNumber + Number(button.dataset.by)];
  }

  function settle() {
    asked.set("step", slider.value);
    history.replaceState(null, "", wire.address(`${path}?${asked}`));
  }

  for (const button of place.querySelectorAll("[data-by]")) {
    button.onclick = () => (show(slider.valueAsNumber + Number(button.dataset.by)), scrollTo(0, 0), settle());
  }
  Object.assign(slider, { oninput: () => show(slider.value), onchange: settle });
  whole.onclick = () => ((whole.ariaPressed = String(whole.ariaPressed !== "true")), show(slider.value));
  $("[data-save]").onclick = saving(wire, news);
  $(".status").hidden = true;
  show(Number(asked.get("step")) || 0);
  scrollTo(0, 0);
}

function replay(wire, place) {
  const words = place.querySelector("[data-words]");
  follow(wire, place, "", (news) => (news.html ? stepThrough(wire, place, news) : (words.textContent = news.words))).catch((error) => {
    words.textContent = error.message;
    place.querySelector("progress").hidden = true;
  });
}

// Called after each page. Whatever the last one was playing ends with it.
export function attend(wire) {
  const place = document.querySelector("[data-lab]");
  if (place === attended) return;
  running?.abort();
  attended = place;
  if (place) ({ study, replay })[place.dataset.lab](wire, place);
}
