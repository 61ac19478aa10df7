// The games on the shelf, and the player's own word list.
// A game keeps every word that was ever `found` in it, and those `waiting` to be judged.
import { inspect } from "../api.js";
import { createShelf, hasWork } from "../shelf.js";
import { recall, recallLarge, rememberLarge } from "../storage.js";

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

/** On the dice, a q is the Qu face. */
export const startGame = async (written, { game, signal } = {}) =>
  begin(await inspect("boggle", written, { options: { qu: true, game }, signal }));

export const currentGame = ({ opening }) => games.current() ?? begin(opening);

/** {name, words, spellOut}, or nothing for the English list. */
export const ownList = () => recallLarge("boggle/list");
export const keepOwnList = (list) => rememberLarge("boggle/list", list);
export const optionsFor = (list) => ({ words: list?.words, spell_out: list?.spellOut });
