// What survives a reload. Where the browser keeps nothing, it lasts until then.
import { toast } from "./dom.js";

const PREFIX = "unpuzzle/2/"; // Formats 2 and 3 share it: see upgrade.js.
const unsaved = new Map();

function keepInMemory(key, value) {
  if (!unsaved.size) toast("This browser's storage is full or switched off, so games last only until the page is closed.");
  unsaved.set(key, value);
}

function orElse(fallback, action) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

export const recall = (key) =>
  orElse(null, () => JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key)));

/** Says whether the browser took it. */
export function remember(key, value) {
  const text = JSON.stringify(value);
  const isKept = orElse(false, () => (localStorage.setItem(PREFIX + key, text), true));
  if (isKept) unsaved.delete(key);
  else keepInMemory(key, text);
  return isKept;
}

export function forget(key) {
  unsaved.delete(key);
  orElse(null, () => localStorage.removeItem(PREFIX + key));
}

export const storedUnder = (start) =>
  orElse([], () => Object.keys(localStorage)).filter((key) => key.startsWith(start));

export const keysUnder = (start) => [...new Set([
  ...storedUnder(PREFIX + start).map((key) => key.slice(PREFIX.length)),
  ...[...unsaved.keys()].filter((key) => key.startsWith(start)),
])];

export const recallInTab = (key) => orElse(null, () => sessionStorage.getItem(PREFIX + key));
export const rememberInTab = (key, text) => orElse(null, () => sessionStorage.setItem(PREFIX + key, text));

export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

/** For what can outgrow localStorage, such as a word list or a picture. Await it before showing the change: a reload cuts it off. */
export function inDatabase(mode, action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("unpuzzle", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("large");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("large", mode);
      const pending = action(transaction.objectStore("large"));
      transaction.oncomplete = () => resolve(pending.result);
      transaction.onabort = reject;
    };
  });
}

export const recallLarge = async (key) =>
  unsaved.get(key) ?? inDatabase("readonly", (store) => store.get(key)).catch(() => null);

export const rememberLarge = (key, value) =>
  inDatabase("readwrite", (store) => (value ? store.put(value, key) : store.delete(key)))
    .catch(() => keepInMemory(key, value));
