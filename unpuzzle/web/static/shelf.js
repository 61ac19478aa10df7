// Recent games or drafts of one kind. Each is stored under its own key, so none can overwrite another.
import { forget, keysUnder, recall, recallInTab, remember, rememberInTab, rememberLarge } from "./storage.js";

const ROOM = 30;

/** For each shelf, the key of what this tab has taken from it. */
const inHand = new Map();
export const isInHand = (key) => [...inHand.values()].includes(key);

export const hasWork = ({ states, found, waiting }) =>
  [states?.past, states?.future, found, waiting].some((list) => list?.length);

/** An entry is any object. It gains its `key`, and the time when it was last `used`. */
export function createShelf(name) {
  const entries = () => keysUnder(`${name}/`).map(recall).filter(Boolean).sort((a, b) => b.used - a.used);

  function take(entry) {
    inHand.set(name, entry.key);
    rememberInTab(name, entry.key);
    return entry;
  }

  /** What this tab had last, or else the latest. */
  function current() {
    const entry = recall(inHand.get(name) ?? recallInTab(name)) ?? entries()[0];
    return entry && take(entry);
  }

  const store = (entry) => remember(entry.key, Object.assign(entry, { used: Date.now() }));

  function keep(entry) {
    if (JSON.stringify(entry) !== JSON.stringify(recall(entry.key))) store(entry);
  }

  function open(entry) {
    store(entry);
    return take(entry);
  }

  /** On a full shelf the oldest goes, and one that was never touched goes first. */
  function add(content) {
    entries().sort((a, b) => hasWork(b) - hasWork(a)).slice(ROOM - 1).forEach(remove);
    return open({ ...content, key: `${name}/${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}` });
  }

  /** Goes back to the latest entry that `isSame`, if there is one. */
  function resumeOrAdd(isSame, content) {
    const same = entries().find(isSame);
    return same ? open(same) : add(content);
  }

  function remove({ key, photo }) {
    forget(key);
    forget(`clock/${key}`);
    rememberLarge(`sheet/${key}`, null);
    if (photo) rememberLarge(photo, null);
  }

  return { entries, current, keep, open, add, resumeOrAdd, remove };
}
