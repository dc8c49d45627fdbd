// Asks what the app cannot tell from what was sent: which of several is meant, or what a die shows.

import { OWN_MS } from "./taps.js";

const made = (tag, fields, ...children) => {
  const element = Object.assign(document.createElement(tag), fields);
  element.append(...children);
  return element;
};

export function askWhich({ question, field, choices }, chosen) {
  const button = (name, className, then) => made("button", { type: "button", className, onclick: () => (dialog.close(), then()) }, name);
  const buttons = [...choices.map((name) => button(name, "primary", () => chosen({ [field]: name }))), button("Cancel", "plain", () => {})];
  const short = choices.every((name) => /^\d/.test(name));
  const dialog = made("dialog", { id: "which", ariaLabel: question, onclose: () => dialog.remove() }, made("div", { className: short ? "stack figures" : "stack" }, made("h2", {}, question), ...buttons));
  document.body.append(dialog);
  dialog.showModal();
  // The second half of a double tap must not answer it.
  dialog.firstChild.style.pointerEvents = "none";
  setTimeout(() => (dialog.firstChild.style.pointerEvents = ""), OWN_MS);
}
