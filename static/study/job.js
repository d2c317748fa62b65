// A solve on the server: its progress, in words and on a bar, until it ends.

import { pause } from "../js/table/pace.js";
import { inBigBlinds } from "./readings.js";
import { get } from "./requests.js";

const POLL = 400; // milliseconds
const RETRY = 2000;

export const isActive = (job) => job.state === "waiting" || job.state === "running";

export function progressText(job, isExact) {
  const { iterations, exploitability, kind } = job.status;
  const hasQuickAnswer = Object.values(job.results).some(({ quick }) => quick);
  if (!kind) return hasQuickAnswer ? "This is a quick answer. Refining it…" : "Waiting for a free core…";
  if (kind === "simplified" && !iterations) return "Comparing sizes…";
  // The closer solve starts afresh, so at first it is further off than what is shown.
  const isNews = exploitability && (isExact || !(exploitability >= job.results[kind]?.exploitability));
  const nearness = isNews ? `, ${exploitability.toFixed(2)}% of the pot from equilibrium` : "";
  const verb = isExact && kind !== "simplified" ? "Solving through every run-out" : job.results[kind] ? "Refining" : "Solving";
  return `${verb}${kind === "full" ? "" : ` (${kind})`}: ${iterations} iterations${nearness}`;
}

// Percent of the pot by which the value network's flop values miss an exact solve's: docs/search.md has the method.
const FLOP_VALUE_ERROR = 2;

/** How far to trust a result. */
export function precisionText({ iterations, exploitability, oop_value: oop, ip_value: ip, quick, exact, groups }, boardSize, unlocked) {
  // A flop that ends in the network is no more accurate than the network, however closely it is solved.
  const nearness =
    boardSize === 3 && !exact
      ? `A hand's EV is typically within ${FLOP_VALUE_ERROR}% of the pot of an exact solve's`
      : `${exploitability.toFixed(2)}% of the pot from equilibrium after ${iterations} iterations`;
  const runOuts = `Solved through every run-out${groups ? `, with each river's hands in ${groups} groups to fit in memory` : ""}`;
  const gain = (value, before) => (unlocked ? ` (${Math.round(value - before) < 0 ? "−" : "+"}${inBigBlinds(Math.abs(value - before))} with the locks)` : "");
  const values = `OOP starts with an EV of ${inBigBlinds(oop)}${gain(oop, unlocked?.oop_value)}`;
  const others = ip === undefined ? "" : `, IP ${inBigBlinds(ip)}${gain(ip, unlocked?.ip_value)}`;
  const later = boardSize === 5 ? null : exact ? runOuts : "Later streets estimated";
  return [quick && "Quick answer", later, nearness, values + others].filter(Boolean).join(" · ");
}

/** Each state of a job in turn, the first and the last included. A lost connection is waited out. */
export async function* follow(first, isWanted) {
  let job = first;
  yield job;
  while (isActive(job)) {
    await pause(POLL);
    try {
      job = await get(`solves/${job.id}/`);
    } catch (refusal) {
      if (refusal.status === 404) throw refusal;
      await pause(RETRY);
    }
    if (!isWanted()) return;
    yield job;
  }
}
