// Finished hands wait here until the server has them. Each has its own key, so tabs cannot overwrite each other.

import { csrfToken } from "../js/dom.js";
import * as shelf from "./shelf.js";

const RETRY = 15_000; // milliseconds
const TIMEOUT = 20_000;

/** `owners` are the labels whose hands may go to this account. `onChange` hears of every change in the queue. */
export function createOutbox({ uploadUrl, batch, owners }, onChange) {
  let [sending, problem, timer] = [false, "", null];
  const waiting = () => owners.flatMap((owner) => shelf.keysUnder(`outbox.${owner}.`));
  const report = () => onChange({ waiting: waiting().length, problem });

  async function send(keys) {
    const response = await fetch(uploadUrl, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify({ hands: keys.map(shelf.get) }),
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const answer = await response.json().catch(() => ({}));
    // Only the server's own answer empties the queue: a hotel's login page also says 200.
    if (answer.results?.length !== keys.length) {
      problem = answer.error ?? "The server is not taking hands just now.";
      return false;
    }
    keys.forEach(shelf.remove);
    const refused = answer.results.find((result) => result.error);
    if (refused) problem = `The server refused a hand: ${refused.error}.`;
    return true;
  }

  async function flush() {
    if (sending) return report();
    clearTimeout(timer);
    [sending, problem] = [true, ""];
    report();
    try {
      while (navigator.onLine && waiting().length && (await send(waiting().slice(0, batch)))) report();
    } catch {
      problem = "The server cannot be reached.";
    }
    sending = false;
    if (waiting().length) timer = setTimeout(flush, RETRY);
    return report();
  }

  addEventListener("online", flush);
  flush();
  return {
    add(hand) {
      shelf.put(`outbox.${hand.owner}.${hand.seed}`, hand);
      flush();
    },
  };
}
