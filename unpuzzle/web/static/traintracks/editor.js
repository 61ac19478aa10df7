// Building a Train Tracks puzzle, with a verdict as it changes.
import { caller, inspect, latestOnly } from "../api.js";
import { disc, keyOf } from "../board.js";
import { attempt, fill, h, svg } from "../dom.js";
import { cameFrom, lastReading, pictureOf, remarksOn } from "../photo/reading.js";
import { recall, remember } from "../storage.js";
import { sentence } from "../text.js";
import { startingAt, timeline } from "../timeline.js";
import { pasteCard, toolsCard } from "../tools.js";
import { button, card, columns, field, message, note, palette, primary, range, row, select, stack, toolbar } from "../widgets.js";
import { piecesIn, piecesOf, trackBoard } from "./board.js";
import { blankDraft, resized, withClue, withCount, withEnd } from "./draft.js";
import { startGame } from "./game.js";
import { GLYPHS, cross, nameOf, rails } from "./pieces.js";

const call = caller("traintracks");
const PAUSE = 200; // Milliseconds without a change before the solver is asked.
const VERDICT_SECONDS = 10;

export async function editor(signal) {
  const reading = await lastReading();
  const picture = reading && (await pictureOf(reading));
  const pictureCard = reading && card("Your picture", picture.element, note(remarksOn(reading)));
  const states = recall("traintracks/draft") ?? startingAt(blankDraft(8, 8));
  const history = timeline(states, refresh, signal);
  const tools = piecePalette();
  const [holder, sizes, corrections] = [stack(), row(), stack()];
  const code = h("output", { class: "code", "aria-label": "Puzzle code", "aria-live": "off", tabindex: 0 });
  const verdict = message("Verdict");
  const nextQuestion = latestOnly();
  let pasted; // A saved game brings its moves.
  let board, counts, timer;

  function rebuild() {
    const draft = states.now;
    board = trackBoard(draft, {
      label: "Puzzle editor",
      editing: true,
      input: {
        tap: (spot) => history.change(spot.end ? withEnd(states.now, spot.end) : withClue(states.now, spot, tools.tool())),
        key(spot, key) {
          if (spot.end || (key !== "Delete" && key !== "Backspace")) return false;
          history.change(withClue(states.now, spot, null));
          return true;
        },
      },
    });
    counts = countInputs(draft, board, (what, index, count) => history.change(withCount(states.now, what, index, count)));
    board.element.prepend(...counts.map(({ input }) => input));
    board.size = `${draft.width}x${draft.height}`;
    fill(holder, board.element);
  }

  const [width, height] = [0, 1].map(() =>
    select([], 0, () => history.change(resized(states.now, Number(width.value), Number(height.value)))));
  fill(sizes, field("Width", width), field("Height", height));

  function show(conflict = []) {
    const draft = states.now;
    const cells = conflict.filter(([what]) => what === "cell").map(([, cell]) => keyOf(...cell));
    board.show({ puzzle: draft, wrong: new Set(cells) });
    for (const { input, what, index } of counts) {
      input.value = (what === "row" ? draft.rows : draft.cols)[index] ?? "";
      input.ariaInvalid = conflict.some((clue) => clue[0] === what && clue[1] === index);
    }
  }

  function refresh() {
    const draft = states.now;
    remember("traintracks/draft", states);
    if (board?.size !== `${draft.width}x${draft.height}`) rebuild();
    for (const [control, side] of [[width, draft.width], [height, draft.height]]) {
      fill(control, [...select([...new Set([...range(2, 30), side])], side).options]).value = side;
    }
    const isAsRead = JSON.stringify(draft) === JSON.stringify(reading?.puzzle);
    show(isAsRead ? reading.doubts : []);
    if (reading) [pictureCard.hidden, pictureCard.lastChild.hidden] = [!cameFrom(draft, reading), !isAsRead];
    picture?.show();
    fill(corrections);
    verdict.say("busy", "Looking…");
    const question = AbortSignal.any([nextQuestion(), signal]);
    clearTimeout(timer);
    timer = setTimeout(() => attempt(() => examine(draft, question), (reason) => verdict.say("doubt", reason)), PAUSE);
  }

  async function examine(puzzle, question) {
    const { valid, reason, forms } = await call("inspect", { puzzle }, question);
    code.value = valid ? (forms.times ?? forms.tatham ?? forms.grid.replace(/^.*\n/, "")) : "No code yet.";
    if (puzzle.ends.length < 2 && !puzzle.given.length) {
      return verdict.say("info", "Type the counts, and tap two dots in the margin for the ends.");
    }
    if (!valid) return verdict.say("doubt", sentence(reason));
    const settings = { puzzle, time_limit: VERDICT_SECONDS };
    const result = await call("solve", { ...settings, options: { unique: true } }, question);
    if (result.solution && cameFrom(puzzle, reading)) picture.show(piecesIn(result.solution));
    if (result.unique) return verdict.say("good", "One solution.");
    if (result.unique === false) return verdict.say("doubt", "Many solutions. It needs more clues.");
    if (result.status !== "unsolvable") return verdict.say("doubt", `Unknown: ${result.reason}.`);
    verdict.say("bad", "No solution.");
    const { conflict = [], corrections: found = [] } = await call("explain", settings, question);
    show(conflict);
    if (conflict.length) verdict.say("bad", "No solution. The marked clues conflict.");
    const offer = ({ change, unique, puzzle: mended }) =>
      button(`${sentence(change)} ${unique ? "One solution" : "Many solutions"}.`, () => history.change(mended), { class: "plain" });
    fill(corrections, found.length > 0 && [note("Any one of these makes it solvable:"), found.map(offer)]);
  }

  async function playIt() {
    const marks = states.now === pasted?.puzzle ? pasted.progress : [];
    startGame((await inspect("traintracks", states.now)).puzzle, piecesOf(marks));
    location.hash = "traintracks/play";
  }

  refresh();
  const clear = () => history.change(blankDraft(states.now.width, states.now.height));
  return columns(
    card(null, holder, tools.element, verdict.element,
      toolbar(history.buttons, button("Clear", clear), primary("Play this puzzle", playIt))),
    pictureCard,
    card("Puzzle", sizes, code, corrections),
    pasteCard("Paste a grid, a code, a link or JSON", "54-14134544-54234341-48EW.53NE", async (text) =>
      history.change((pasted = await inspect("traintracks", text)).puzzle)),
    toolsCard("traintracks", () => ({ puzzle: states.now })),
  );
}

function piecePalette() {
  const centre = { x: 50, y: 50 };
  const icon = (shapes) => svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, shapes);
  const pieces = Object.keys(GLYPHS).map((piece) => [piece, [nameOf(piece), icon(rails([[centre, piece]]))]]);
  return palette("Piece to place", {
    ...Object.fromEntries(pieces),
    empty: ["empty cell", icon(cross(centre))],
    track: ["track of any shape", icon(disc(centre, 14, "unshaped"))],
  });
}

function countInputs({ width, height }, { countAt, box }, onCount) {
  const lines = [
    ...range(0, width - 1).map((index) => ({ what: "column", index, length: height })),
    ...range(0, height - 1).map((index) => ({ what: "row", index, length: width })),
  ];
  lines.forEach((line, number) => {
    const name = `Count of ${line.what} ${line.index + 1}`;
    const input = h("input", { inputmode: "numeric", maxlength: 3, placeholder: "?", "aria-label": name });
    const { x, y } = countAt(line.what, line.index);
    input.style.left = `${((x - box[0]) / box[2]) * 100}%`;
    input.style.top = `${((y - box[1]) / box[3]) * 100}%`;
    input.onfocus = () => input.select();
    input.oninput = () => {
      const count = /\d/.test(input.value) ? Number(input.value.replace(/\D/g, "")) : null;
      onCount(line.what, line.index, count);
      // Move on once no further digit could fit.
      if (count === 0 || count * 10 > line.length) lines[number + 1]?.input.focus();
    };
    line.input = input;
  });
  return lines;
}
