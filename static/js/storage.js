// Values kept in the browser between visits. Where storage is blocked or full, they last as long as the page.

const unsaved = new Map();

function attempt(use, fallback) {
  try {
    return use();
  } catch {
    return fallback();
  }
}

export function remember(key, value) {
  unsaved.delete(key);
  attempt(() => localStorage.setItem(key, JSON.stringify(value)), () => unsaved.set(key, value));
}

export function recall(key) {
  return unsaved.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key)), () => null);
}

export function forget(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(key), () => null);
}

export function storedKeys() {
  return [...new Set([...attempt(() => Object.keys(localStorage), () => []), ...unsaved.keys()])];
}

export const outlivesPage = (key) => !unsaved.has(key);
