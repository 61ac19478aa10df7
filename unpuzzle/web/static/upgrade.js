// Carries over storage format 1, which held one game and one draft of each kind.
import { createShelf } from "./shelf.js";
import { recallLarge, remember, storedUnder } from "./storage.js";
import { fromWholeStates, startingAt } from "./timeline.js";

const OLD = "unpuzzle/1/";
const OLD_PHOTO = "traintracks/photo";

const game = (old) => [{ ...old, states: fromWholeStates(old.states) }];
const draft = (states) => [{ states: fromWholeStates(states) }];

async function draftAndPhoto(states) {
  const reading = await recallLarge(OLD_PHOTO);
  if (!reading) return draft(states);
  const read = { photo: OLD_PHOTO, first: reading.puzzle, progress: reading.progress };
  if (states.now.id === reading.puzzle.id) return [{ ...read, ...draft(states)[0] }];
  return [{ ...read, states: startingAt(reading.puzzle) }, ...draft(states)];
}

function wordGame(old, chosenMinutes) {
  const fitting = [chosenMinutes, 1, 3, 5, 10].find((minutes) => minutes && minutes * 60 >= old.secondsLeft);
  return [{ ...old, waiting: [], minutes: old.secondsLeft === null ? 0 : fitting, revealed: old.revealed || old.secondsLeft === 0 }];
}

export async function carryOver() {
  const old = new Map(storedUnder(OLD).map((key) => [key.slice(OLD.length), localStorage.getItem(key)]));
  const entriesFor = {
    "traintracks/game": game,
    "traintracks/draft": draftAndPhoto,
    "pegs/game": game,
    "pegs/draft": draft,
    "boggle/game": (value) => wordGame(value, Number(old.get("boggle/minutes"))),
  };
  for (const [key, text] of old) {
    try {
      const value = JSON.parse(text);
      const entries = value && (await entriesFor[key]?.(value));
      const added = entries?.map(createShelf(key).add);
      const isKept = added ? added.every((entry) => remember(entry.key, entry)) : remember(key, value);
      if (isKept) localStorage.removeItem(OLD + key);
    } catch {
      // What cannot be read stays where it is, and the rest goes on.
    }
  }
}
