// Values kept in the browser between visits. Where storage is blocked or full, they last as long as the page.

const PREFIX = "bluffr.practice.";

const unsaved = new Map();

function attempt(use, fallback) {
  try {
    return use();
  } catch {
    return fallback();
  }
}

export function put(key, value) {
  unsaved.delete(key);
  attempt(() => localStorage.setItem(PREFIX + key, JSON.stringify(value)), () => unsaved.set(key, value));
}

export function get(key) {
  return unsaved.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)), () => null);
}

export function remove(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key), () => null);
}

export function keysUnder(start) {
  const saved = attempt(() => Object.keys(localStorage), () => []).filter((key) => key.startsWith(PREFIX));
  return [...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()].filter((key) => key.startsWith(start));
}
