// Shows a page of statistics again once the figures that it lacks are ready.

import { poll } from "./requests.js";

const pending = document.getElementById("pending");
if (pending) {
  const waits = async (response) => Object.values(await response.json()).some(Boolean);
  poll(pending.dataset.address, waits).then((answered) => {
    if (!answered) return;
    // Somebody who is filling in the filters keeps what they typed.
    if (document.activeElement.closest("form")) pending.textContent = "The figures are ready: apply the filters or reload to see them.";
    else location.reload();
  });
}
