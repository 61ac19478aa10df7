// Choosing the board and the word list.
import { caller, upload } from "../api.js";
import { go } from "../dom.js";
import { sentence } from "../text.js";
import { pasteCard } from "../tools.js";
import { button, card, checkbox, field, fileField, message, note, range, row, select } from "../widgets.js";
import { keepOwnList, startGame } from "./game.js";

const call = caller("boggle");
const TITLES = { classic: "Boggle", big: "Big Boggle", wordhunt: "Word Hunt", ruzzle: "Ruzzle" };

/** `showNotes` says how the word list was read. */
export function setupCards(puzzle, list, { choices }) {
  const [width, height] = [puzzle.rows[0].length, puzzle.rows.length].map((side) => select([...new Set([...range(3, 15), side])], side));
  const [status, remarks] = [message("New game"), note("")];
  const change = (doing, action) => status.work(doing, (signal) => action(signal).then(() => go()));

  const game = select(choices.game.map((name) => [name, TITLES[name] ?? name]), puzzle.game, () =>
    change("Changing…", (signal) => startGame(puzzle, { game: game.value, signal })));
  const spellOut = checkbox("Write ä as ae, and ß as ss", list?.spellOut, () =>
    change("Changing…", () => keepOwnList({ ...list, spellOut: spellOut.isChecked() })));

  const roll = () => change("Rolling…", async (signal) => {
    const order = { size: [Number(width.value), Number(height.value)], options: { game: game.value } };
    await startGame(await call("generate", order, signal), { signal });
  });

  /** A typed board is played as the game that is chosen, unless it says otherwise. */
  const paste = (text, signal) =>
    startGame(text, { game: /game|[23][lw]/i.test(text) ? undefined : puzzle.game, signal }).then(() => go());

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
