// The games on the shelf, and the player's own word list.
// A game keeps every word that was ever `found` in it, and those `waiting` to be judged.
import { inspect } from "../api.js";
import { createShelf, hasWork } from "../shelf.js";
import { recall, recallLarge, rememberLarge } from "../storage.js";

export const TITLES = { classic: "Boggle", big: "Big Boggle", wordhunt: "Word Hunt", ruzzle: "Ruzzle" };
const NAMED_TILES = 30;

export const games = createShelf("boggle/game");

export const timerOf = (minutes) => ({ minutes, secondsLeft: minutes * 60 || null });

/** The same board again keeps its progress. `afresh` leaves that on the shelf. */
export function begin({ puzzle, layout }, afresh = false) {
  const gist = (one) => JSON.stringify(Object.entries({ ...one, id: null, game: one.game ?? "classic" }).sort());
  const isSame = (old) => gist(old.puzzle) === gist(puzzle);
  if (afresh) games.entries().filter((old) => isSame(old) && !hasWork(old)).forEach(games.remove);
  const fresh = { puzzle, layout, found: [], waiting: [], revealed: false, ...timerOf(recall("boggle/minutes") ?? 0) };
  return afresh ? games.add(fresh) : games.resumeOrAdd(isSame, fresh);
}

/** On the dice, a q is the Qu face. But whoever writes a u after it has written every tile out. */
export const readBoard = (written, { game, signal } = {}) =>
  inspect("boggle", written, { options: { qu: !/q[^\p{L}/\]]*u/iu.test(JSON.stringify(written)), game }, signal });

export const startGame = async (written, settings) => begin(await readBoard(written, settings));

/** Only some games count bonus tiles, so they come back from the last one on this board that did. */
export function changeGame(puzzle, game, signal) {
  const hasThem = (other) => other.bonuses && JSON.stringify(other.rows) === JSON.stringify(puzzle.rows);
  const { bonuses } = [puzzle, ...games.entries().map((entry) => entry.puzzle)].find(hasThem) ?? {};
  return startGame({ ...puzzle, bonuses }, { game, signal });
}

/** What tells it from others in a list. A board that was rolled or typed has no name of its own. */
export function nameOf({ id, rows, game = "classic" }) {
  const tiles = rows.map((row) => row.map((tile) => tile ?? "#").join("")).join("/");
  const name = /^puzzle$| \d+x\d+$/.test(id) ? `${tiles.slice(0, NAMED_TILES)}${tiles.length > NAMED_TILES ? "…" : ""}` : id;
  return `${TITLES[game] ?? game}: ${name}`;
}

export const currentGame = ({ opening }) => games.current() ?? begin(opening);

/** {name, words, spellOut}, or nothing for the English list. */
export const ownList = () => recallLarge("boggle/list");
export const keepOwnList = (list) => rememberLarge("boggle/list", list);
export const optionsFor = (list) => ({ words: list?.words, spell_out: list?.spellOut });
