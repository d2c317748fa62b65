// Keeping a solve or a range under a name.

import { element } from "../js/dom.js";
import { post } from "./requests.js";

const LONGEST_NAME = 80;

/** Resolves to what `save` gives for the name, or to null on Cancel. A refusal is shown, and the name stays. */
function askName(question, suggestion, save) {
  const field = element("input", { id: "new-name", required: true, maxlength: LONGEST_NAME, value: suggestion.slice(0, LONGEST_NAME) });
  const trouble = element("p", { class: "errorlist", role: "alert" });
  let saved = null;

  async function onsubmit(event) {
    event.preventDefault();
    saved = await save(field.value).catch((refusal) => void (trouble.textContent = refusal.cause));
    if (saved) dialog.close();
  }
  const cancel = element("button", { type: "button", text: "Cancel", onclick: () => dialog.close() });
  const form = element(
    "form",
    { class: "stack", onsubmit },
    element("div", { class: "field" }, element("label", { for: "new-name", text: question }), field),
    trouble,
    element("div", { class: "row" }, element("button", { class: "primary", text: "Save" }), cancel),
  );
  const dialog = element("dialog", { class: "panel confirm naming", "aria-label": question }, form);
  document.body.appendChild(dialog).showModal();
  field.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(saved);
    }),
  );
}

export async function nameRange(text, suggestion, say) {
  const saved = await askName("Name of the range", suggestion, (name) => post("saved/ranges/", { name, text }));
  if (!saved) return;
  for (const list of document.querySelectorAll(".named-ranges select")) list.append(element("option", { value: saved.id, text: saved.name }));
  say("The range is kept under Saved.");
}

export async function nameSolve(number, suggestion, say) {
  const address = location.hash.slice(1);
  if (await askName("Name of the solve", suggestion, (name) => post(`solves/${number}/name/`, { name, address }))) {
    say("The solve is kept under Saved.");
  }
}

/** Without HTTPS there is no clipboard, so the text is then shown to be copied by hand. */
export async function copyRange(text, say) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied, as text that PioSOLVER reads.");
  } catch {
    const box = element("textarea", { readonly: true, rows: 8, "aria-label": "Range to copy", text });
    const close = element("form", { method: "dialog", class: "row" }, element("button", { text: "Close" }));
    const dialog = element("dialog", { class: "panel confirm naming", onclose: () => dialog.remove() }, box, close);
    document.body.appendChild(dialog).showModal();
    box.select();
  }
}
