// Choosing the board, the timer and the word list.
import { caller, showNotes } from "../api.js";
import { attempt, h } from "../dom.js";
import { recall, remember } from "../storage.js";
import { plural } from "../text.js";
import { pasteCard } from "../tools.js";
import { button, card, field, note, range, row, select } from "../widgets.js";
import { keepGame, keepOwnList, linesOf, roll, startGame } from "./game.js";

const MINUTES = [[0, "none"], ...[1, 3, 5, 10].map((count) => [count, plural(count, "minute")])];

const thenShow = (action) => async (...values) => {
  await action(...values);
  dispatchEvent(new Event("hashchange"));
};

export function setupCards(puzzle, list, onTimer) {
  const [width, height] = [puzzle.rows[0].length, puzzle.rows.length].map((side) => select(range(3, 15), side));
  const timer = select(MINUTES, recall("boggle/minutes"), () => {
    remember("boggle/minutes", Number(timer.value));
    onTimer(timer.value * 60 || null);
  });

  /** Words found so far stay if the new list has them. */
  const useList = thenShow(async (chosen) => {
    const game = recall("boggle/game");
    const { valid, notes } = await caller("boggle")("check", { puzzle, options: { words: chosen?.words }, solution: game.found });
    showNotes({ notes });
    await keepOwnList(chosen);
    keepGame({ ...game, found: game.found.filter((word) => valid.includes(word)) });
  });
  const file = h("input", { type: "file", accept: ".txt,.csv,.dic,text/plain" });
  file.onchange = () =>
    file.files[0] && attempt(async () => useList({ name: file.files[0].name, words: await linesOf(file.files[0]) }));

  return [
    card("New game",
      row(field("Width", width), field("Height", height), field("Timer", timer)),
      button("Roll the dice", thenShow(() => roll([Number(width.value), Number(height.value)]))),
      field("Your own word list, a word a line", file),
      list && row(note(`Playing with ${list.name}.`), button("Back to English", () => useList(null)))),
    pasteCard("Or type a board, a row a line", "arm\nbes\nnim", thenShow(startGame)),
  ];
}
