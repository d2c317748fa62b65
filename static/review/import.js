// The import page: refuses what is too large before sending it, and follows the imports that are under way.

import { poll } from "./requests.js";

const MOST_FILES = 100;

const form = document.getElementById("upload");
const uploads = document.getElementById("uploads");
const limit = Number(form.dataset.limit);

function objection(files) {
  if (files.length > MOST_FILES) return `Choose at most ${MOST_FILES} files, or put them in one zip file.`;
  return files.reduce((sum, file) => sum + file.size, 0) > limit ? `That is larger than the limit of ${limit / 2 ** 20} MB.` : "";
}

const status = document.getElementById("upload-status");
form.files.addEventListener("change", () => {
  status.textContent = objection([...form.files.files]);
  form.files.setCustomValidity(status.textContent);
});
form.addEventListener("submit", () => (status.textContent = "Sending…"));

uploads.addEventListener("submit", (event) => {
  if (!confirm(event.target.dataset.confirm)) event.preventDefault();
});

if (uploads.querySelector("progress")) {
  poll(uploads.dataset.address, async (response) => {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    uploads.replaceChildren(...fresh.body.children);
    return Boolean(uploads.querySelector("progress"));
  });
}
