// The import page: takes files and folders, refuses what is too large before sending it, and follows the imports.

import { bundle, droppedFiles } from "./folders.js";
import { poll } from "./requests.js";

const MOST_FILES = 100;

const form = document.getElementById("upload");
const uploads = document.getElementById("uploads");
const limit = Number(form.dataset.limit);
const status = document.getElementById("upload-status");
const folder = document.getElementById("folder");
const paste = document.getElementById("paste");

function objection(files) {
  if (!files.length) return "There are no files in that.";
  if (files.length > MOST_FILES) return `Choose at most ${MOST_FILES - 1} zip files at once.`;
  return files.reduce((sum, file) => sum + file.size, 0) > limit ? `That is larger than the limit of ${limit / 2 ** 20} MB.` : "";
}

/** Put these {path, file} in the form: as they are if they are a few loose files, and otherwise bundled. */
function choose(found) {
  const few = found.length <= MOST_FILES && !found.some(({ path }) => path.includes("/"));
  const files = few ? found.map(({ file }) => file) : bundle(found);
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  form.files.files = transfer.files;
  status.textContent = objection(files);
  form.files.setCustomValidity(status.textContent);
}

function send(found) {
  choose(found);
  form.requestSubmit();
}

const chosenIn = (input) => [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
form.files.addEventListener("change", () => choose(chosenIn(form.files)));
folder.addEventListener("change", () => send(chosenIn(folder)));
document.getElementById("choose-folder").addEventListener("click", () => folder.click());
form.addEventListener("submit", () => (status.textContent = "Sending…"));

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", name === "dragover");
    if (name === "drop") droppedFiles(event.dataTransfer).then(send, () => (status.textContent = "That folder could not be read."));
  });
}

paste.text.addEventListener("input", () =>
  paste.text.setCustomValidity(paste.text.value.length > Number(paste.dataset.limit) ? "That is too much to paste: import it as a file." : ""),
);

uploads.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

if (uploads.querySelector("progress")) {
  poll(uploads.dataset.address, async (response) => {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    uploads.replaceChildren(...fresh.body.children);
    return Boolean(uploads.querySelector("progress"));
  });
}
