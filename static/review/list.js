// The list of hands: stars, clickable rows and the progress of grading.

import { element } from "../js/dom.js";
import { enableStars, poll } from "./requests.js";

enableStars();

// A page that the browser kept for Back would lack the star or the note that was just saved.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.querySelector(".hands tbody")?.addEventListener("click", (event) => {
  if (!event.target.closest("a, button") && getSelection().isCollapsed) event.target.closest("tr").querySelector("a").click();
});

const grading = document.getElementById("grading");
if (grading) {
  const [bar, words] = grading.children;
  poll(grading.dataset.address, async (response) => {
    const { waiting } = await response.json();
    bar.max = Math.max(bar.max, waiting);
    bar.value = bar.max - waiting;
    if (waiting) words.textContent = `Grading: ${waiting.toLocaleString("en")} to go`;
    else words.replaceChildren("Graded. ", element("a", { href: location.search || "?", text: "Show the grades" }));
    return waiting > 0;
  });
}
