// Starting a game on the player, from a puzzle and the pieces and marks that came with it.
import { gamesOf, startGame } from "../player/games.js";
import { beyond, cellOf, cluesOf, isSides } from "./pieces.js";

/** Neither the name counts, nor which end is A. */
export const gistOf = (puzzle) =>
  JSON.stringify([puzzle.cols, puzzle.rows, [...cluesOf(puzzle)].sort(), [...puzzle.ends].sort()]);

/** The player's marks for entries of a cell's key with its sides, "track" or "empty". */
export function marksOf({ width, height }, pieces) {
  const isCell = ([row, col]) => row >= 0 && col >= 0 && row < height && col < width;
  const rails = (key, sides) => [...sides]
    .map((side) => ("SE".includes(side) ? [key, beyond(key, side)] : [beyond(key, side), key]))
    .filter((pair) => pair.map(cellOf).every(isCell))
    .map((pair) => [`joined,${pair}`, true]);
  return Object.fromEntries([...pieces].flatMap(([key, mark]) => (isSides(mark) ? rails(key, mark) : [[`track,${key}`, mark === "track"]])));
}

export function startTrack(puzzle, pieces) {
  const same = gamesOf("traintracks").entries().find((game) => gistOf(game.puzzle) === gistOf(puzzle));
  return startGame("traintracks", same?.puzzle ?? puzzle, { marks: marksOf(puzzle, pieces) });
}
