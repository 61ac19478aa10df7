// Choosing the board and the word list.
import { caller, upload } from "../api.js";
import { go } from "../dom.js";
import { sentence } from "../text.js";
import { pasteCard } from "../tools.js";
import { button, card, field, fileField, message, note, range, row, select } from "../widgets.js";
import { begin, keepOwnList, startGame } from "./game.js";

const call = caller("boggle");

/** `showNotes` says how the word list was read. */
export function setupCards(puzzle, list) {
  const [width, height] = [puzzle.rows[0].length, puzzle.rows.length].map((side) => select([...new Set([...range(3, 15), side])], side));
  const [status, remarks] = [message("New game"), note("")];
  const change = (doing, action) => status.work(doing, (signal) => action(signal).then(() => go()));

  const roll = () => change("Rolling…", async (signal) =>
    begin(await call("generate", { size: [Number(width.value), Number(height.value)] }, signal)));

  const useList = (file) => change("Reading…", async (signal) => {
    const { lines: words } = await upload("lines", file, signal);
    await call("check", { puzzle, options: { words }, solution: [] }, signal); // It refuses a list with no words.
    await keepOwnList({ name: file.name, words });
  });

  function showNotes(notes = []) {
    remarks.textContent = [`Playing with ${list?.name}.`, ...notes.map((text) => sentence(text.replace("the word list: ", "")))].join(" ");
  }

  showNotes();
  const elements = [
    card("New game",
      row(field("Width", width), field("Height", height), button("Roll the dice", roll)),
      fileField("Your own word list, a word a line", ".txt,.csv,.dic,text/plain", useList),
      list && [remarks, button("Back to English", () => change("Changing…", () => keepOwnList(null)))],
      status.element),
    pasteCard("Or type a board, a row a line", "arm\nbes\nnim", (text) => startGame(text).then(() => go())),
  ];
  return { elements, showNotes };
}
