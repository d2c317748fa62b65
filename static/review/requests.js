// Talking to the server from the review pages.

import { csrfToken, element } from "../js/dom.js";
import { pause } from "../js/table/pace.js";

const POLL_DELAY = 1000; // milliseconds
const RETRY_DELAY = 5000;

/** The response if the server took it, and otherwise null. It is sent even if the page is closing. */
export async function post(address, fields) {
  const headers = { "X-CSRFToken": csrfToken() };
  const options = { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual", keepalive: true };
  const response = await fetch(address, options).catch(() => null);
  return response?.ok || response?.type === "opaqueredirect" ? response : null;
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
      document.querySelector(".toast")?.remove();
      if (await post(button.dataset.address, { starred })) return button.setAttribute("aria-pressed", starred);
      const text = "The star was not saved: check your connection, and that you are signed in.";
      document.body.append(element("p", { class: "notice error toast", role: "alert", text, onclick: (event) => event.target.remove() }));
    });
  }
}
