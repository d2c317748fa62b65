// Draws each counter-strategy, and follows a report that is being made.

import { mixBars } from "../js/mix.js";
import { rangeGrid } from "../js/range-grid.js";
import { poll } from "../review/requests.js";

for (const figure of document.querySelectorAll(".counter")) {
  const { options, grid, board } = JSON.parse(figure.querySelector("script").textContent);
  const street = board ? board.length / 2 - 2 : 0;
  figure.append(rangeGrid({ options, grid, street }, "What each starting hand does in the counter"), mixBars(options, { street }));
}

const working = document.getElementById("working");
if (working) {
  await poll(working.dataset.address, async (response) => {
    const answer = await response.json();
    if (answer.share) working.querySelector("progress").value = answer.share;
    return answer.working;
  });
  location.reload();
}
