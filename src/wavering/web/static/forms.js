// What a form sends, and what has been typed into one but not sent.

import { isEdited, valueOf } from "./patch.js";

export const editedIn = (root) => [...root.querySelectorAll("form[data-do] :is(input, select, textarea)[name]")].filter(isEdited);

export const enteredIn = (fields) => Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));

// The warning of a part of the page that says itself what leaving would lose, unless `but` is one of its own actions.
export function unkept(but) {
  const part = document.querySelector("[data-unsaved]");
  return part && !part.contains(but ?? null) ? part.dataset.unsaved : "";
}

// A sentence about anything that leaving the page would lose.
export function unsaved(but) {
  const field = editedIn(document).find((each) => each.form !== but && !each.closest("[data-transient]"));
  if (!field) return unkept(but);
  const heading = field.closest("details, section")?.querySelector("summary, h1, h2")?.textContent.trim() ?? "this page";
  return `What you typed under "${heading}" has not been saved.`;
}

// Of two ticks that cannot both be so, the later stands.
export function untickRivals(field) {
  const rivals = (field.checked && field.dataset.rivals?.split(" ")) || [];
  for (const other of field.form.querySelectorAll(":checked")) if (rivals.includes(other.value)) other.checked = false;
}

export function withinLimit(input) {
  const [file] = input.files;
  if (file.size > input.dataset.most * 1e6) throw new Error(`${file.name} is over the limit of ${input.dataset.most} MB.`);
  return file;
}

async function base64(file) {
  const reader = new FileReader();
  await new Promise((onload, fail) => Object.assign(reader, { onload, onerror: () => fail(new Error(`${file.name} could not be read.`)) }).readAsDataURL(file));
  return reader.result.split(",").pop();
}

// Reads the form now, and gives a function that finishes the reading of any file in it.
export function read(form, submitter) {
  const pressed = { ...(submitter?.name && { [submitter.name]: submitter.value }), ...(submitter?.dataset.sends && { do: submitter.dataset.sends }) };
  if (form.dataset.saves) {
    const entered = enteredIn(editedIn(form));
    return async () => ({ ...pressed, entered });
  }
  const data = [...new FormData(form)].filter(([, value]) => !(value instanceof File));
  const inputs = [...form.querySelectorAll("[type=file]")].filter((input) => input.files.length);
  return async () => {
    const fields = {};
    for (const [name, text] of data) fields[name] = name in fields ? [fields[name], text].flat() : text;
    for (const input of inputs) fields[input.name] = await base64(withinLimit(input));
    return { ...fields, ...pressed };
  };
}
