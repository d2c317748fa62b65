// A solve on the server: its progress, in words and on a bar, until it ends.

import { pause } from "../js/table/pace.js";
import { get } from "./requests.js";

const POLL = 300; // milliseconds
const RETRY = 2000;

export const isActive = (job) => job.state === "waiting" || job.state === "running";

export function progressText(job) {
  const { iterations, exploitability } = job.status;
  if (job.state === "waiting") return "Waiting for a free core…";
  if (job.results.full && !iterations) return "Comparing sizes…";
  const what = `Solving the ${job.results.full ? "simplified" : "full"} strategy`;
  const nearness = exploitability ? `, ${exploitability.toFixed(2)}% of the pot from equilibrium` : "";
  return iterations ? `${what}: ${iterations} iterations${nearness}` : `${what}…`;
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
