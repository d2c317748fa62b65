// Asking before something that cannot be undone.

import { element } from "./dom.js";

/** Resolves to true only if the button named `yes` is pressed. The focus starts on Cancel. */
export function confirmed(question, consequence, yes) {
  const buttons = [element("button", { text: "Cancel" }), element("button", { class: "danger", value: "yes", text: yes })];
  const dialog = element(
    "dialog",
    { class: "panel confirm", "aria-label": question },
    element("h2", { text: question }),
    element("p", { text: consequence }),
    element("form", { method: "dialog", class: "row" }, ...buttons),
  );
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
