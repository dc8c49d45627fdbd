// Asks what the app cannot tell from what was sent: which of several is meant, or what a die shows.

const made = (tag, fields, ...children) => {
  const element = Object.assign(document.createElement(tag), fields);
  element.append(...children);
  return element;
};

export function askWhich({ question, field, choices }, chosen) {
  const button = (name, className, then) => made("button", { type: "button", className, onclick: () => (dialog.close(), then()) }, name);
  const buttons = [...choices.map((name) => button(name, "primary", () => chosen({ [field]: name }))), button("Cancel", "plain", () => {})];
  const dialog = made("dialog", { id: "which", ariaLabel: question, onclose: () => dialog.remove() }, made("div", { className: "stack" }, made("h2", {}, question), ...buttons));
  document.body.append(dialog);
  dialog.showModal();
}
