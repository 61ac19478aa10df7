// The games of one kind. Each has its puzzle and its positions; its sheet is kept apart, and can be made again.
import { caller, request } from "../api.js";
import { build } from "../backend.js";
import { h, toast } from "../dom.js";
import { createShelf } from "../shelf.js";
import { recallLarge, rememberLarge } from "../storage.js";
import { plural, sentence } from "../text.js";
import { advance, startingAt } from "../timeline.js";
import { still } from "./art.js";
import { START, itemsOf } from "./moves.js";

const gistOf = (puzzle) => JSON.stringify({ ...puzzle, id: null });
const keepSheet = (game, sheet) => rememberLarge(`sheet/${game.key}`, { ...sheet, build });

export const gamesOf = (kind) => createShelf(`${kind}/game`);

const openings = {};
export const openingOf = async (kind) => (openings[kind] ??= await request(`${kind}/opening`));

/** The same puzzle again keeps its progress. Any `marks` take its place, and Undo brings it back. */
async function start(kind, sheet, marks = {}) {
  const [games, puzzle] = [gamesOf(kind), { ...sheet.puzzle, id: sheet.name }];
  const game = games.resumeOrAdd((old) => gistOf(old.puzzle) === gistOf(puzzle), { puzzle, states: startingAt(START) });
  if (Object.keys(marks).length) advance(game.states, { ...START, marks, isOwn: true });
  games.keep(game);
  await keepSheet(game, sheet);
  return game;
}

/** `puzzle` is text or JSON in any form. */
export async function startGame(kind, puzzle, { marks, signal } = {}) {
  const sheet = await caller(kind)("board", { puzzle }, signal);
  if (sheet.notes.length) toast(sheet.notes.map(sentence).join(" "));
  return start(kind, sheet, marks);
}

export const currentGame = async (kind) => gamesOf(kind).current() ?? start(kind, await openingOf(kind));

/** A site's own sheet spares the wait for its solver. A server's genre may have been changed since. */
export async function sheetOf(kind, game) {
  const kept = build && (await recallLarge(`sheet/${game.key}`));
  if (kept && kept.build === build) return kept;
  const opening = await openingOf(kind);
  const sheet = gistOf(opening.puzzle) === gistOf(game.puzzle) ? opening : await caller(kind)("board", { puzzle: game.puzzle });
  await keepSheet(game, sheet);
  return sheet;
}

export function describeGame({ key, puzzle, states: { now }, outcome }) {
  const picture = h("span");
  recallLarge(`sheet/${key}`).then((sheet) => sheet && picture.append(still(sheet, itemsOf(sheet, now))));
  return { name: puzzle.id, progress: outcome ?? plural(Object.keys(now.marks).length, "mark"), picture };
}
