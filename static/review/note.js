// The note and the share link. A note saves itself, so that no way of leaving the page loses it.

import { post } from "./requests.js";

const TYPING_PAUSE = 600; // milliseconds

export function enableNote(field, status) {
  let saved = field.value;
  let timer = null;

  async function save() {
    clearTimeout(timer);
    const note = field.value;
    const response = await post(field.form.action, { note });
    if (response) saved = note;
    if (note === field.value) status.textContent = response ? "Saved" : "Not saved: check your connection, and that you are signed in";
  }
  const saveChanges = () => field.value !== saved && save();

  field.form.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  field.addEventListener("input", () => {
    status.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(saveChanges, TYPING_PAUSE);
  });
  field.addEventListener("blur", saveChanges);
  addEventListener("pagehide", saveChanges);
}

export function enableSharing(form) {
  form.addEventListener("focusin", (event) => event.target.id === "link" && event.target.select());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const response = await post(form.action, { in_place: "", ...(event.submitter?.name === "revoke" && { revoke: "" }) });
    if (!response) {
      form.querySelector("[role=status]").textContent = "Nothing changed: check your connection, and that you are signed in.";
      return;
    }
    form.replaceChildren(...new DOMParser().parseFromString(await response.text(), "text/html").body.children);
    form.querySelector("#link, button").focus();
    form.scrollIntoView({ block: "nearest" });
  });
}
