// Choosing the board and the word list.
import { caller, upload } from "../api.js";
import { go } from "../dom.js";
import { recall, remember } from "../storage.js";
import { sentence } from "../text.js";
import { pasteCard } from "../tools.js";
import { button, card, checkbox, field, fileField, message, note, range, row, select } from "../widgets.js";
import { TITLES, begin, changeGame, keepOwnList, readBoard, startGame } from "./game.js";

const call = caller("boggle");

/** `showNotes` says how the word list was read. */
export function setupCards(puzzle, list, { choices }) {
  const keepSize = () => remember("boggle/size", [width.value, height.value].map(Number));
  const [width, height] = (recall("boggle/size") ?? [0, 0]).map((side) => select([[0, "usual"], ...range(3, 15)], side, keepSize));
  const [status, remarks] = [message("New game"), note("")];
  const change = (doing, action) => status.work(doing, (signal) => action(signal).then(() => go()));

  const game = select(choices.game.map((name) => [name, TITLES[name] ?? name]), puzzle.game, () =>
    change("Changing…", (signal) => (remember("boggle/size", null), changeGame(puzzle, game.value, signal))));
  const spellOut = checkbox("Write ä as ae, and ß as ss", list?.spellOut, () =>
    change("Changing…", () => keepOwnList({ ...list, spellOut: spellOut.isChecked() })));

  const roll = () => change("Rolling…", async (signal) => {
    const [across, down] = [width.value, height.value].map(Number);
    const order = { size: across || down ? [across || down, down || across] : null, options: { game: game.value, words: list?.words } };
    await startGame(await call("generate", order, signal), { signal });
  });

  /** A typed board is played as the game that is chosen, unless it says otherwise. */
  async function paste(text, signal) {
    const read = await readBoard(text, { signal });
    begin(read.puzzle.game || !puzzle.game ? read : await readBoard(text, { game: puzzle.game, signal }));
    go();
  }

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
      field("Game", game),
      row(field("Width", width), field("Height", height), button("Roll the dice", roll)),
      fileField("Your own word list, a word a line", ".txt,.csv,.dic,text/plain", useList),
      list && [remarks, spellOut.element, button("Back to English", () => change("Changing…", () => keepOwnList(null)))],
      status.element),
    pasteCard("Or type a board, a row a line", "arm\nbes\nnim", paste, note("In Ruzzle, put 2L, 3L, 2W or 3W after a bonus tile.")),
  ];
  return { elements, showNotes };
}
