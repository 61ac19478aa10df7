// Playing Boggle. The server judges each word and keeps the score.
import { Refusal, caller } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { plural } from "../text.js";
import { toolsCard } from "../tools.js";
import { button, card, columns, field, figures, message, note, row, toolbar } from "../widgets.js";
import { tileBoard } from "./board.js";
import { currentGame, keepGame, ownList, restart } from "./game.js";
import { setupCards } from "./setup.js";

const call = caller("boggle");
const LISTED = 2000; // The words that are revealed at a time.

export async function play(signal) {
  const [game, list] = [await currentGame(), await ownList()];
  const { puzzle } = game;
  const asked = { puzzle, options: { words: list?.words } };
  const { words, paths } = await call("solve", { puzzle, options: { ...asked.options, paths: true } });
  const judge = (solution) => call("check", { ...asked, solution });
  let tally = await judge(game.found);
  let [chosen, traced, judging, listed] = [[], null, Promise.resolve(), LISTED];

  const status = message();
  const score = h("dl", { class: "figures" });
  const [found, lengths, missing] = ["Words found", "Words left by length", "Words left"].map((name) =>
    h("ul", { class: "chips", "aria-label": name }));
  const entry = h("input", { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const board = tileBoard(puzzle, {
    label: "Boggle board",
    input: {
      tap: (spot) => (spot === chosen.at(-1) ? submit() : extend(spot) || choose(spot.tile ? [spot] : [])),
      drag(from, to, isFirst) {
        if (isFirst && from !== chosen.at(-1)) choose(from.tile ? [from] : []);
        extend(to);
      },
      drop: submit,
      key(_, key) {
        if (key !== "Escape" && key !== "Backspace") return false;
        choose(key === "Escape" ? [] : chosen.slice(0, -1));
        return true;
      },
    },
  });

  function choose(spots) {
    chosen = spots;
    entry.value = spots.map(({ tile }) => tile).join("");
    board.show(spots);
  }

  /** Going back to a chosen tile drops those after it. */
  function extend(spot) {
    const last = chosen.at(-1);
    const near = (a, b, length) => Math.abs(a - b) <= 1 || (puzzle.wrap && Math.abs(a - b) === length - 1);
    const isInLine = last?.row === spot.row || last?.col === spot.col;
    const touches = last && (isInLine || !puzzle.no_diagonals) && near(last.row, spot.row, puzzle.rows.length) && near(last.col, spot.col, puzzle.rows[0].length);
    if (chosen.includes(spot)) choose(chosen.slice(0, chosen.indexOf(spot) + 1));
    else if (touches && spot.tile) choose([...chosen, spot]);
    else return false;
    return true;
  }

  const bringIntoView = () => board.element.parentElement.scrollIntoView({ block: "nearest" });

  function trace(word) {
    choose([]);
    traced = word;
    board.show(paths[word].map(([r, c]) => board.spots[r * puzzle.rows[0].length + c]));
  }

  function submit() {
    const offered = entry.value.normalize().toLowerCase().split(/[\s,;]+/).filter(Boolean);
    choose([]);
    for (const word of offered) judging = judging.then(() => attempt(() => offer(word)));
  }

  async function offer(word) {
    if (game.secondsLeft === 0) return status.say("doubt", "Time is up. Start afresh to play this board again.");
    if (game.revealed) return status.say("doubt", "The words are shown. Start afresh to play this board again.");
    const judged = await judge([...game.found, word]);
    const added = judged.valid.find((valid) => !game.found.includes(valid));
    const [reason] = Object.values(judged.invalid);
    if (!added && reason) return status.say("bad", `“${word}” ${reason}.`);
    if (!added) return status.say("doubt", /\p{L}/u.test(word) ? `You already have “${word}”.` : "A word is made of letters.");
    const gain = `“${added}” scores ${plural(judged.score - tally.score, "point")}.`;
    status.say("good", judged.missed.length ? gain : `${gain} You found every word!`);
    game.found.unshift(added);
    tally = judged;
    refresh();
    if (!entry.value) trace(added);
  }

  function showScore() {
    const seconds = game.secondsLeft;
    figures(score, {
      Score: `${tally.score} / ${tally.possible}`,
      Words: `${tally.valid.length} / ${words.length}`,
      ...(seconds !== null && { Time: `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}` }),
    });
    keepGame(game);
  }

  function refresh() {
    showScore();
    function chip(word) {
      function show() {
        trace(word);
        bringIntoView();
        status.say("info", `“${word}” runs through ${paths[word].map(([r, c]) => `${r + 1},${c + 1}`).join(" → ")}.`);
      }
      return h("li", {}, button(word, show, { class: "plain" }));
    }
    const left = new Map();
    for (const word of tally.missed.toReversed()) left.set([...word].length, (left.get([...word].length) ?? 0) + 1);
    fill(found, game.found.map(chip));
    fill(lengths, [...left].map(([length, count]) => h("li", {}, h("span", {}, `${length} letters: `, h("b", {}, count)))));
    const more = h("li", {}, button("More words", () => ((listed += LISTED), refresh())));
    fill(missing, game.revealed && [tally.missed.slice(0, listed).map(chip), tally.missed.length > listed && more]);
  }

  async function hint() {
    const advice = await call("hint", { puzzle, options: { ...asked.options, found: game.found } });
    if (!advice.at) return status.say("good", advice.reason);
    choose([]);
    board.show([board.spots.find((spot) => spot.key === `${advice.at}`)]);
    bringIntoView();
    status.say("doubt", `A word of ${advice.length} letters begins “${advice.start}” at the marked tile.`);
  }

  function reveal() {
    game.revealed = true;
    refresh();
    status.say("info", "Choose a word to see its path.");
  }

  /** A game that has not begun takes the timer at once. */
  function setTimer(seconds) {
    if (!game.found.length) game.secondsLeft = seconds;
    showScore();
  }

  function afresh() {
    restart(puzzle);
    dispatchEvent(new Event("hashchange"));
  }

  const clock = setInterval(() => {
    if (!game.secondsLeft || game.revealed || !tally.missed.length) return;
    game.secondsLeft -= 1;
    showScore();
    if (!game.secondsLeft) status.say("doubt", `Time is up. You scored ${plural(tally.score, "point")}.`);
  }, 1000);
  if (signal.aborted) clearInterval(clock);
  signal.addEventListener("abort", () => clearInterval(clock));

  function toExport() {
    const word = traced ?? words[0];
    if (!word) throw new Refusal("The formula is for one word, and this board has none.");
    return { options: { ...asked.options, word } };
  }

  entry.oninput = () => board.show((chosen = []));
  const onsubmit = (event) => (event.preventDefault(), submit());
  choose([]);
  refresh();
  status.say("info", game.secondsLeft === 0 ? "Time is up." : "Drag through touching tiles, tap them, or type a word.");
  return columns(
    card(null, board.element,
      h("form", { onsubmit }, row(field("Word", entry), h("button", { class: "primary" }, "Enter"))),
      status.element),
    card(null, score, found, h("h2", {}, "Still to find"), lengths, missing,
      toolbar(button("Hint", hint), button("Show the words", reveal), button("Start afresh", afresh))),
    setupCards(puzzle, list, setTimer),
    toolsCard("boggle", () => asked, { toExport }),
    card("How to play",
      note("Words need three letters, and use each tile once. Tap the last tile again to enter a word. The DIMACS file asks for the word that was last traced."),
      note("With a keyboard: type the word, or move with the arrows and choose tiles with Space.")),
  );
}
