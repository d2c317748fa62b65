// The list of what a player has kept.

import { confirmed } from "../js/confirm.js";
import { toast } from "./messages.js";
import { copyRange } from "./naming.js";

for (const button of document.querySelectorAll("[data-range]")) {
  button.addEventListener("click", () => copyRange(button.dataset.range, toast));
}
for (const form of document.querySelectorAll("form[data-name]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await confirmed(`Delete ${form.dataset.name}?`, "This cannot be undone.", "Delete")) form.submit();
  });
}
