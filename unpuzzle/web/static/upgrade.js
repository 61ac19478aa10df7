// Carries over older storage. Format 1 held one game and one draft of each kind.
// In format 2 a position of Train Tracks was the `edges` that track crosses, and each cell's mark.
import { createShelf } from "./shelf.js";
import { recallLarge, remember, storedUnder } from "./storage.js";
import { fromWholeStates, startingAt, wholeStates } from "./timeline.js";
import { marksOf } from "./traintracks/game.js";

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

/** A mark under rails was not shown, so it is left behind. */
function trackPosition(puzzle, { edges, marks, hinted, isRevealed }) {
  const rails = marksOf(puzzle, edges.map((edge) => [edge.slice(0, -2), edge.at(-1)]));
  const railed = Object.keys(rails).flatMap((fact) => fact.match(/\d+,\d+/g));
  const cells = marksOf(puzzle, Object.entries(marks).filter(([key]) => !railed.includes(key)));
  const isOwn = edges.some((edge) => !hinted?.includes(edge));
  return { marks: { ...rails, ...cells }, notes: {}, isRevealed, isHelped: Boolean(hinted), isOwn };
}

function fromFormat2() {
  for (const entry of createShelf("traintracks/game").entries().filter(({ states }) => states?.now.edges)) {
    try {
      const { past, now, future } = wholeStates(entry.states);
      const position = (old) => trackPosition(entry.puzzle, old);
      remember(entry.key, { ...entry, states: fromWholeStates({ past: past.map(position), now: position(now), future: future.map(position) }) });
    } catch {
      // One damaged game must not keep the pages from starting.
    }
  }
}

export const carryOver = () => fromFormat1().then(fromFormat2);

async function fromFormat1() {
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
