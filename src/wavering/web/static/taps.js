// A tap is meant for what was under the finger as it came down. This refuses one whose target has only just changed.

const CONTROLS = "#page :is(button, a, label, summary)";
export const OWN_MS = 400; // the second half of a double tap
const BOUNCE_MS = 120; // the same, on a second die, where two taps on one face are a double
const OTHERS_MS = 1000; // the time that it takes to notice another screen's change
const SAME_PLACE_PX = 24;

const changed = new WeakMap();
let lastTap = {};

// All that decides what a tap on it would do.
export function meaning(control) {
  const { form, name, value, checked } = control.control ?? control;
  const ticked = control.control?.type === "checkbox" && checked;
  const sent = control.matches("button") && value;
  return JSON.stringify([control.dataset.do, control.dataset.sends, control.dataset.means, form?.dataset.do, form?.dataset.means, name, sent, ticked, control.getAttribute("href")]);
}

const looks = () => new Map([...document.querySelectorAll(CONTROLS)].map((c) => [c, [meaning(c), c.getBoundingClientRect().top]]));

export const isOffered = (meant) => [...document.querySelectorAll(CONTROLS)].some((control) => meaning(control) === meant);

export function noticing(byOthers, change) {
  const before = looks();
  change();
  for (const [control, [means, top]] of looks()) {
    const [meant, was] = before.get(control) ?? [];
    if (meant !== means || Math.abs(was - top) > SAME_PLACE_PX / 2) changed.set(control, { at: performance.now(), byOthers });
  }
}

// "others", "own", or nothing if the tap is good. The keyboard's are never refused, as focus does not slip.
export function misplaced(event) {
  const control = event.target.closest(CONTROLS);
  if (!control || !event.detail || event.target.matches("input")) return "";
  const [{ at, byOthers } = {}, { x, y, when }] = [changed.get(control), lastTap];
  const since = performance.now() - at;
  if (byOthers && since < OTHERS_MS) return "others";
  const double = control.closest("[data-doubles]") && event.timeStamp - when > BOUNCE_MS;
  if (since < OWN_MS && !double && Math.hypot(event.clientX - x, event.clientY - y) < SAME_PLACE_PX) return "own";
  lastTap = { x: event.clientX, y: event.clientY, when: event.timeStamp };
  return "";
}
