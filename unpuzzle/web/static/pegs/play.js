// Playing peg solitaire.
import { caller } from "../api.js";
import { fill, go, h } from "../dom.js";
import { recentCard } from "../recent.js";
import { stepper } from "../stepper.js";
import { recall, remember } from "../storage.js";
import { plural } from "../text.js";
import { timeline } from "../timeline.js";
import { toolsCard } from "../tools.js";
import { button, card, checkbox, columns, field, message, note, primary, range, row, select, stack, toolbar } from "../widgets.js";
import { latestOnly } from "../work.js";
import { pegBoard, stillOf } from "./board.js";
import { SOLVERS, after, currentGame, games, jumpName, puzzleOf, startGame } from "./game.js";

const call = caller("pegs");
const [SECONDS, LONGER] = [20, 60];

export async function play(signal, about) {
  const game = await currentGame(about, signal);
  const { puzzle, problem, allowed, states } = game;
  const light = message("Can it be won?");
  const [controls, solutionCard] = [stack(), stack()];
  const history = timeline(states, refresh, signal, () => preview && (refresh(), true));
  const [nextQuestion, nextPlayback] = [latestOnly(), latestOnly()];
  let pegs, lifted;
  /** The answer to come for this position, which the light and the Hint button share. */
  let advice = null;
  /** While a solution is shown: its jumps, and how many of them are on the board. */
  let preview = null;
  /** The jump that a hint has shown for this position. It is the solver's, whoever moves the peg. */
  let hinted = null;

  const board = pegBoard(problem, {
    label: "Peg board",
    input: {
      tap(spot) {
        keepPreview();
        if (!jump(lifted, spot.key)) lift(spot.key === lifted ? null : spot.key);
      },
      drag(from, _, isFirst) {
        if (!isFirst) return;
        keepPreview();
        lift(from.key);
      },
      drop: (start, end) => jump(start.key, end.key) || lift(null),
      key: (_, key) => key === "Escape" && (lift(null), true),
    },
  });

  const legal = (key) =>
    allowed.filter(([from, over, to]) =>
      `${from}` === key && pegs.includes(key) && pegs.includes(`${over}`) && !pegs.includes(`${to}`));
  const position = () => puzzleOf({ ...problem, start: pegs });
  const left = () => `${plural(pegs.length, "peg")} left.`;
  const borrowed = () => states.now.filter((made) => made[2] === SOLVERS).length;

  function lift(key) {
    lifted = pegs.includes(key) ? key : null;
    board.show({ pegs, lifted, landings: legal(lifted).map(([, , to]) => `${to}`) });
  }

  function jump(from, to) {
    const found = legal(from).find((holes) => `${holes[2]}` === to);
    const credit = `${hinted}` === `${from},${to}` ? [SOLVERS] : [];
    if (found) history.change([...states.now, [found[0], found[2], ...credit]]);
    return Boolean(found);
  }

  function refresh() {
    games.keep(game);
    closePreview();
    [pegs, advice, hinted] = [after(problem.start, states.now), null, null];
    lift(null);
    consult(() => light.say("good", `${left()} It can still be won.`));
  }

  const consult = (onWinnable, seconds = SECONDS) => light.work(`${left()} You can play on while the solver looks ahead.`, async (work) => {
    const asked = (advice ??= call("hint", { puzzle: position(), time_limit: seconds }, nextQuestion()));
    const answer = await asked.catch((error) => {
      if (advice === asked) advice = null;
      throw error;
    });
    work.throwIfAborted();
    if (answer.jump) onWinnable(answer);
    else if (answer.winnable) sayWon();
    else if (answer.winnable === false) sayLost(answer);
    else sayUndecided(() => ((advice = null), consult(onWinnable, LONGER)));
  });

  const sayUndecided = (searchOn) =>
    light.say("doubt", `${left()} The solver could not tell in time whether it can be won.`, button("Search for a minute", searchOn));

  function sayWon() {
    if (borrowed() && borrowed() === states.now.length) return light.say("info", `That is the solver's solution, in ${plural(borrowed(), "jump")}.`);
    const help = borrowed() ? ` The solver made ${borrowed()} of them.` : "";
    light.say("good", `You won, in ${plural(states.now.length, "jump")}!${help}`);
  }

  function sayLost(proof) {
    if (!pegs.some((key) => legal(key).length)) return light.say("bad", `${left()} No jump is possible, so it can no longer be won.`);
    function explain() {
      lifted = null;
      board.show({ pegs, weights: proof.pagoda, landings: proof.last_holes?.map(String) });
      light.say("bad", inPlainWords(proof));
    }
    light.say("bad", `${left()} It can no longer be won.`, button("Why?", explain));
  }

  function hint() {
    keepPreview();
    consult((answer) => {
      [lifted, hinted] = [null, answer.jump];
      board.show({ pegs, jump: answer.jump });
      light.say("good", answer.reason);
    });
  }

  function solve(seconds = SECONDS) {
    light.work("Solving…", async (work) => {
      const result = await call("solve", { puzzle: position(), time_limit: seconds, options: { symmetries: true } }, work);
      if (result.status === "unsolvable") return sayLost(result);
      if (!result.jumps) return sayUndecided(() => solve(LONGER));
      if (!result.jumps.length) return sayWon();
      const plans = [result.jumps, ...(result.alternatives ?? [])];
      const moves = h("ol", { class: "chips", "aria-label": "Jumps", tabindex: 0 });
      const names = range(1, plans.length).map((number) => [number, `${number} of ${plans.length}`]);
      const variants = select(names, 1, () => showPlan(plans[variants.value - 1], moves));
      fill(solutionCard, card(`${plural(result.jumps.length, "jump")} to win`,
        plans.length > 1 && field("Symmetric variant", variants),
        moves,
        row(button("Play on from here", keepPreview), button("Close", refresh))));
      showPlan(plans[0], moves);
    });
  }

  function showPlan(jumps, moves) {
    function show(made) {
      preview = { jumps, made };
      board.show({ pegs: after(pegs, jumps.slice(0, made)), jump: jumps[made] });
      fill(moves, jumps.map((one, index) =>
        h("li", {}, h("span", { "aria-current": index === made && "step" }, jumpName(one)))));
      light.say("info", made < jumps.length ? `Jump ${made + 1} of ${jumps.length}: ${jumpName(jumps[made])}.` : "That is the goal.");
    }
    fill(controls, stepper({ last: jumps.length, show, signal: nextPlayback(), interval: 700 }));
  }

  function closePreview() {
    preview = null;
    nextPlayback();
    fill(controls);
    fill(solutionCard);
  }

  function keepPreview() {
    if (preview?.made) history.change([...states.now, ...preview.jumps.slice(0, preview.made).map((one) => [...one, SOLVERS])]);
    else if (preview) refresh();
  }

  function own() {
    if (!states.now.length || pegs.length !== (problem.goal?.length ?? 1)) return null;
    const by = { 0: "player", [states.now.length]: "solver" }[borrowed()] ?? "player and solver";
    return { solution: states.now.map((made) => made.slice(0, 2)), by };
  }

  refresh();
  return columns(
    card(null, board.element, controls,
      toolbar(history.buttons, primary("Hint", hint), button("Solve from here", solve), button("Restart", () => history.change([]))),
      light.element),
    solutionCard,
    newGameCard(about),
    recentCard("Earlier games", games, game, describe),
    toolsCard(about, () => ({ puzzle }), { own, toSolve: { options: { symmetries: true } } }).element,
    card("How to play",
      note(`Jump a peg over its neighbour into an empty hole, and the neighbour goes. ${problem.diagonals ? "Diagonal jumps count too. " : ""}${problem.goal ? "Finish with pegs in just the ringed holes." : "Finish with one peg."}`),
      note("Drag a peg, or tap it and then its landing. With a keyboard: arrows move, and Space picks up and lands.")),
  );
}

function inPlainWords({ proof, pagoda, last_holes: lastHoles }) {
  if (pagoda) return "Each hole has the weight that is drawn on it. No jump raises the pegs' total weight, and a win would need more than they have now.";
  if (lastHoles?.length) return "Every jump changes three holes in a line, which keeps a pattern of odd and even. From here, a last peg could stand only in a dotted hole.";
  if (proof === "position class") return "Every jump changes three holes in a line, which keeps a pattern of odd and even. A win has another pattern than these pegs.";
  if (proof === "state equation") return "However often each jump is made, and in whatever order, the pegs that enter and leave the holes do not add up to a win.";
  if (proof === "exhaustion") return "The solver has ruled out every order of jumps from here.";
  return "Every jump takes a peg, and there are too few left for the goal.";
}

function describe({ puzzle, problem, states }) {
  const pegs = after(problem.start, states.now);
  return { name: puzzle.id, progress: `${plural(pegs.length, "peg")} left`, picture: stillOf(problem, pegs) };
}

function newGameCard({ choices }) {
  const last = recall("pegs/order") ?? {};
  const [board, status] = [select(choices.board, last.board), message("New game")];
  const start = select([["", "the usual"], ...["easy", "medium", "hard"].map((grade) => [grade, `random, ${grade}`])], last.start);
  const diagonals = checkbox("Diagonal jumps, on a square board", last.diagonals);
  const create = () => status.work("Setting it up…", async (signal) => {
    const options = { diagonals: diagonals.isChecked() };
    remember("pegs/order", { board: board.value, start: start.value, ...options });
    const order = { difficulty: start.value, time_limit: 60, options: { board: board.value, ...options } };
    await startGame(start.value ? await call("generate", order, signal) : board.value, true, options);
    go();
  });
  return card("New game", row(field("Board", board), field("Start", start)), diagonals.element, button("Set it up", create), status.element);
}
