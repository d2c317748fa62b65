// Practice's own part of the browser's storage.

import { forget, outlivesPage, recall, remember, storedKeys } from "../js/storage.js";

const PREFIX = "bluffr.practice.";

export const put = (key, value) => remember(PREFIX + key, value);
export const get = (key) => recall(PREFIX + key);
export const remove = (key) => forget(PREFIX + key);
export const isSafe = (key) => outlivesPage(PREFIX + key);

export function keysUnder(start) {
  return storedKeys().filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}
