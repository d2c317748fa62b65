// Finished hands wait here until the server has them. Each has its own key, so tabs cannot overwrite each other.

import { csrfToken } from "../js/dom.js";
import * as shelf from "./shelf.js";

const RETRY = 15_000; // milliseconds
const TIMEOUT = 20_000;
const WRONG_ACCOUNT = [401, 403, 409]; // statuses

/** `owners` are the labels whose hands may go to this account. `onChange` hears of every hand that is not saved. */
export function createOutbox({ uploadUrl, batch, owners }, onChange) {
  let [sending, problem, needsSignIn, timer] = [false, "", false, null];
  const own = (box) => owners.flatMap((owner) => shelf.keysUnder(`${box}.${owner}.`));
  const waiting = () => own("outbox");

  function report() {
    onChange({
      waiting: waiting().length,
      problem,
      needsSignIn,
      fragile: !waiting().every(shelf.isSafe),
      stranded: shelf.keysUnder("outbox.").length - waiting().length,
      refusals: own("refused").map((key) => shelf.get(key).error),
    });
  }

  async function send(keys) {
    const hands = keys.map(shelf.get);
    const response = await fetch(uploadUrl, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify({ hands }),
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const answer = await response.json().catch(() => ({}));
    // Only the server's own answer empties the queue: a hotel's login page also says 200.
    if (answer.results?.length !== keys.length) {
      needsSignIn = WRONG_ACCOUNT.includes(response.status);
      problem = answer.error ?? (needsSignIn ? "You are signed out." : "The server is not taking hands just now.");
      return false;
    }
    [problem, needsSignIn] = ["", false];
    answer.results.forEach(({ error }, index) => error && shelf.put(keys[index].replace("outbox", "refused"), { ...hands[index], error }));
    keys.forEach(shelf.remove);
    return true;
  }

  async function flush() {
    if (sending) return report();
    clearTimeout(timer);
    sending = true;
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
  addEventListener("storage", report);
  flush();
  return {
    discardRefused() {
      own("refused").forEach(shelf.remove);
      report();
    },
    add(hand) {
      shelf.put(`outbox.${hand.owner}.${hand.seed}`, hand);
      flush();
    },
  };
}
