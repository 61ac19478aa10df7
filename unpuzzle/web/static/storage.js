// What survives a reload. Where the browser keeps nothing, it lasts until then.

const PREFIX = "unpuzzle/1/"; // The number is the format of what is stored.
const unsaved = new Map();

export function recall(key) {
  try {
    return unsaved.has(key) ? unsaved.get(key) : JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

// A word list or a picture can outgrow localStorage.
function inDatabase(mode, action) {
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
  inDatabase("readwrite", (store) => store.put(value, key)).catch(() => unsaved.set(key, value));
