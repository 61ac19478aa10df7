// The backtracking search at work, beside a solver's answer.
import { caller } from "../api.js";
import { h } from "../dom.js";
import { currentGame } from "../player/games.js";
import { stepper } from "../stepper.js";
import { duration, plural, sentence } from "../text.js";
import { card, message, note, stack } from "../widgets.js";
import { trackPicture } from "./picture.js";
import { piecesIn, piecesOf } from "./pieces.js";

const call = caller("traintracks");
const SECONDS = 10;

export async function watch(signal, about) {
  const { puzzle } = await currentGame(about.name);

  function panel(title, verb, engine, effort, onResult) {
    const [board, status] = [trackPicture(puzzle, title), message(title)];
    const element = card(title, board.element, status.element);
    status.say("busy", "Solving…");
    async function run(question) {
      const result = await call(verb, { puzzle, engine, time_limit: SECONDS }, question);
      const figures = `${duration(result.seconds)}, ${plural(result.stats[`${effort}s`] ?? 0, effort)}`;
      const tone = { solved: "good", unsolvable: "bad" }[result.status] ?? "doubt";
      status.say(tone, result.solution ? `Solved in ${figures}.` : sentence(`${result.reason} (${figures})`));
      onResult(result, board, element);
    }
    return { element, run: () => status.work("Solving…", run) };
  }

  const search = panel("Depth-first search", "watch", "dfs", "step", ({ frames }, board, element) => {
    if (!frames.length) return;
    const caption = note("");
    function show(index) {
      board.show(piecesOf(frames[index].steps));
      caption.textContent = `Step ${frames[index].number.toLocaleString("en")}, slowed down to be seen.`;
    }
    const interval = Math.max(25, Math.min(200, 15_000 / frames.length));
    element.append(stepper({ last: frames.length - 1, show, signal, interval, playing: true }), caption);
  });
  const [title, engine] = about.engines.includes("cpsat") ? ["CP-SAT", "cpsat"] : ["SAT solver", "sat"];
  const solver = panel(title, "solve", engine, "conflict", ({ solution }, board, element) => {
    board.show(piecesIn(solution ?? []));
    element.append(note("Its time includes building the model. The search is Python, and the solver is C++."));
  });

  solver.run().then(() => signal.aborted || search.run()); // In turn, so that neither slows the other.
  return stack(
    h("p", {}, "Two ways of solving the puzzle that you have in ", h("a", { href: "#traintracks/play" }, "Play"), `: ${puzzle.id}.`),
    h("div", { class: "columns even" }, search.element, solver.element));
}
