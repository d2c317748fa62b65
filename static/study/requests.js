// Asking the server. A refusal carries a message for each field at fault, and a `cause` that says it all.

import { csrfToken } from "../js/dom.js";

export class Refusal extends Error {
  constructor(message, { fields = {}, status = 0 } = {}) {
    super(message);
    Object.assign(this, { fields, status, cause: message || Object.values(fields).join(" ") });
  }
}

async function ask(path, options) {
  const response = await fetch(`/study/${path}`, options).catch(() => {
    throw new Refusal("The server cannot be reached.");
  });
  const { ok, status } = response;
  const answer = await response.json().catch(() => null);
  if (ok && answer) return answer;
  const otherwise = status === 404 ? "That is no longer kept." : `The server answered ${status}.`;
  throw new Refusal(answer?.error ?? (answer?.fields ? "" : otherwise), { fields: answer?.fields, status });
}

export const get = (path, query = {}) => ask(`${path}?${new URLSearchParams(query)}`);

export function post(path, fields = {}) {
  return ask(path, { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": csrfToken() } });
}

/** A function that hands out tickets. A ticket says whether it is still the newest, so that late answers are dropped. */
export function createTickets() {
  let newest = 0;
  return () => {
    const own = (newest += 1);
    return () => own === newest;
  };
}
