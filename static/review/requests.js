// Talking to the server from the review pages.

import { csrfToken } from "../js/dom.js";
import { pause } from "../js/table/pace.js";

const POLL_DELAY = 1000; // milliseconds
const RETRY_DELAY = 5000;

/** Whether the server took it. */
export async function post(address, fields) {
  const options = { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": csrfToken() }, redirect: "manual" };
  const response = await fetch(address, options).catch(() => null);
  return Boolean(response?.ok || response?.type === "opaqueredirect");
}

/** Ask again for as long as `handle(response)` returns true, through a restart of the server too. False if refused. */
export async function poll(address, handle) {
  for (;;) {
    const response = await fetch(address).catch(() => null);
    if (response && !response.ok && response.status <= 500) return false;
    if (response?.ok && !(await handle(response))) return true;
    await pause(response?.ok ? POLL_DELAY : RETRY_DELAY);
  }
}

export function enableStars() {
  for (const button of document.querySelectorAll("button.star")) {
    button.addEventListener("click", async () => {
      const starred = button.getAttribute("aria-pressed") !== "true";
      if (await post(button.dataset.address, { starred })) button.setAttribute("aria-pressed", starred);
    });
  }
}
