// The admin's pages for blueprint versions: charts, live progress, and an early word on an oversized file.

import { readJson } from "../js/dom.js";
import { drawChart } from "./charts.js";

const POLL = 1000; // milliseconds

async function follow(node) {
  try {
    const { running, percent } = await (await fetch(node.dataset.progress)).json();
    if (!running) return location.reload();
    node.querySelector("progress").value = percent;
    node.querySelector("output").textContent = `${percent}%`;
  } catch {
    // The server may be restarting, and then the evaluation goes on.
  }
  setTimeout(follow, POLL, node);
}

document.querySelectorAll("[data-progress]").forEach(follow);
document.getElementById("charts")?.append(...readJson("chart-data").map(drawChart));
document.querySelector("input[data-limit]")?.addEventListener("change", ({ target }) => {
  const limit = Number(target.dataset.limit);
  const tooLarge = target.files[0]?.size > limit;
  target.setCustomValidity(tooLarge ? `The file is larger than the limit of ${limit / 2 ** 20} MB.` : "");
  target.reportValidity();
});
