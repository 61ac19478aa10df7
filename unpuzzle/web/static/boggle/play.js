// Playing Boggle. The solver's checker judges each word and keeps the score.
import { caller } from "../api.js";
import { go } from "../dom.js";
import { recentCard } from "../recent.js";
import { recall, remember } from "../storage.js";
import { plural } from "../text.js";
import { toolsCard } from "../tools.js";
import { button, card, checkbox, columns, field, message, note, select, toolbar } from "../widgets.js";
import { BadInput } from "../work.js";
import { tileBoard } from "./board.js";
import { findsPanel } from "./finds.js";
import { begin, currentGame, games, nameOf, optionsFor, ownList, timerOf } from "./game.js";
import { setupCards } from "./setup.js";
import { speller } from "./spelling.js";

const call = caller("boggle");
const SHEET = 12; // The words in a solved picture.
const MINUTES = [[0, "none"], ...[1, 3, 5, 10].map((count) => [count, plural(count, "minute")])];

export async function play(signal, about) {
  const list = await ownList();
  signal.throwIfAborted();
  const game = currentGame(about);
  const { puzzle } = game;
  const aimsForCommon = !list && Boolean(recall("boggle/common"));
  const asked = { puzzle, options: { ...optionsFor(list), common: aimsForCommon } };
  const judge = (solution, work) => call("check", { ...asked, solution }, work);
  const [status, spelling, finds] = [message(), speller(game, enter, signal), findsPanel(game, showPath, (word) => solution?.points?.[word])];
  const setup = setupCards(puzzle, list, about);
  let solution, solving, tally, traced;
  /** On the words that were entered together: [tone, text, the word if it is new]. */
  const verdicts = [];

  function refresh() {
    games.keep(game);
    finds.show(tally);
  }

  /** Work that needs the board's words, and the player's judged. Newer work takes over where it left off. */
  const task = (doing, action) => status.work(doing, async (work) => {
    solution ??= await (solving ??= call("solve", { puzzle, options: { ...asked.options, paths: true } }).finally(() => (solving = null)));
    setup.showNotes(solution.notes);
    while (game.waiting.length) await offer(game.waiting[0], work);
    tally = await judge(game.found, work);
    refresh();
    await action(verdicts.splice(0), work);
  });

  async function offer(word, work) {
    const { valid: [added], invalid, score, bonus } = await judge([word], work);
    const [reason] = Object.values(invalid);
    if (!added) verdicts.push(["bad", reason ? `“${word}” ${reason}.` : "A word is made of letters."]);
    else if (game.found.includes(added)) verdicts.push(["doubt", `You already have “${word}”.`]);
    else {
      verdicts.push(["good", `“${added}” scores ${plural(score, "point")}${bonus?.length ? ", as a bonus word" : ""}.`, added]);
      game.found.unshift(added);
    }
    game.waiting.shift();
    games.keep(game);
  }

  function report(said) {
    if (!said.length) return game.revealed ? sayOver() : status.say("info", "Drag through touching tiles, tap them, or type a word.");
    const [tones, added] = [new Set(said.map(([tone]) => tone)), said.at(-1)[2]];
    const lines = [...said.map(([, text]) => text), ...(tones.has("good") && !tally.missed.length ? [`You found every ${aimsForCommon ? "common " : ""}word!`] : [])];
    status.say(tones.size > 1 ? "doubt" : said[0][0], lines.join("\n"));
    if (added && !spelling.isSpelling()) trace(added);
  }

  function enter(words) {
    if (game.revealed) return sayOver();
    game.waiting.push(...words);
    refresh();
    task("Checking…", report);
  }

  function sayOver() {
    const why = game.secondsLeft === 0 ? "Time is up." : "The words are shown.";
    const see = button("See what you missed", () => finds.missing.scrollIntoView({ block: "center" }));
    status.say("doubt", `${why} Start afresh to play this board again.`, tally?.missed.length > 0 && see);
  }

  const bringIntoView = () => status.element.parentElement.scrollIntoView({ block: "nearest" });
  const trace = (word) => spelling.mark(solution.paths[(traced = word)]);

  function showPath(word) {
    if (!solution?.paths[word]) return;
    trace(word);
    bringIntoView();
    status.say("info", `“${word}” runs through ${solution.paths[word].map(([r, c]) => `${r + 1},${c + 1}`).join(" → ")}.`);
  }

  const hint = () => task("Thinking…", async (_, work) => {
    const advice = await call("hint", { puzzle, options: { ...asked.options, found: game.found } }, work);
    if (!advice.at) return status.say("good", advice.reason);
    game.isHinted = true;
    games.keep(game);
    spelling.mark([advice.at]);
    bringIntoView();
    status.say("doubt", `A word of ${advice.length} letters begins “${advice.start}” at the marked tile.`);
  });

  function reveal() {
    game.revealed = true;
    refresh();
    return task("Counting…", sayOver);
  }

  const timer = select(MINUTES, game.minutes, () => {
    remember("boggle/minutes", Number(timer.value));
    Object.assign(game, timerOf(Number(timer.value)));
    refresh();
  });
  const clock = setInterval(() => {
    if (!game.secondsLeft || game.revealed || !tally || (!tally.missed.length && !aimsForCommon)) return;
    game.secondsLeft -= 1;
    games.keep(game);
    finds.showScore(tally);
    if (!game.secondsLeft) reveal();
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(clock));

  function toExport() {
    const word = traced ?? solution?.words[0];
    if (!word) throw new BadInput("The formula is for one word, and none is known on this board.");
    return { options: { ...asked.options, word } };
  }

  const named = { puzzle: { ...puzzle, id: nameOf(puzzle) } };
  const own = () => tally?.valid.length > 0 && { ...named, solution: tally.valid, by: game.isHinted ? "player and solver" : "player" };
  refresh();
  task("You can start while the board's words are counted.", report);
  return columns(
    card(null, spelling.elements, status.element),
    card(null, finds.elements,
      toolbar(button("Hint", hint), button("Show the words", reveal), button("Start afresh", () => (begin(game, true), go()))),
      field("Timer", timer),
      !list && checkbox("Aim for common words only", aimsForCommon, () => (remember("boggle/common", !aimsForCommon), go())).element),
    setup.elements,
    recentCard("Earlier games", games, game, describe),
    toolsCard(about, () => asked, { own, toExport, toSolve: named, toDraw: { top: SHEET } }).element,
    card("How to play",
      note(game.layout?.rules ?? `Words need ${puzzle.min_length} letters, and use each tile once.`),
      note("Tap the last tile again to enter a word. The DIMACS file asks for the word that was last traced."),
      note("With a keyboard: type the word, or move with the arrows and choose tiles with Space.")),
  );
}

function describe({ puzzle, found }) {
  const board = tileBoard(puzzle, { label: puzzle.id });
  board.show([]);
  return { name: nameOf(puzzle), progress: `${plural(found.length, "word")} found`, picture: board.element };
}
