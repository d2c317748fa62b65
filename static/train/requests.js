// Asking the trainer, which answers 202 for as long as it is solving.

import { csrfToken } from "../js/dom.js";
import { pause } from "../js/table/pace.js";

const POLL_DELAY = 200; // milliseconds

/** Resolves to the answer, or throws an Error that says why there is none. */
export async function ask(address, fields = {}, onWait = () => {}) {
  for (;;) {
    const options = { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": csrfToken() } };
    const response = await fetch(address, options).catch(() => null);
    if (!response) throw new Error("The server cannot be reached. Nothing is lost.");
    const answer = await response.json().catch(() => ({}));
    if (!response.ok) throw new Error(answer.error ?? "The server refused that. Reload the page to go on.");
    if (response.status !== 202) return answer;
    onWait();
    await pause(POLL_DELAY);
  }
}
