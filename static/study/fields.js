// A form's values, and messages at its fields.

import { element } from "../js/dom.js";

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

export function fill(form, values) {
  for (const field of form.elements) if (field.name && Object.hasOwn(values, field.name)) field.value = values[field.name];
}

/** An empty message clears the field's. */
export function setMessage(field, text) {
  const id = `${field.id}_error`;
  document.getElementById(id)?.remove();
  field.setAttribute("aria-invalid", Boolean(text));
  field.setAttribute("aria-describedby", id);
  if (text) field.closest(".field").append(element("p", { id, class: "errorlist", role: "alert", text }));
}

export function setMessages(form, messages) {
  const fields = [...form.elements].filter((field) => field.name);
  for (const field of fields) setMessage(field, messages[field.name]);
  fields.find((field) => messages[field.name])?.focus();
}
