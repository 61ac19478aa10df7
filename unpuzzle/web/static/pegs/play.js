// Playing peg solitaire.
import { caller, get, latestOnly } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { stepper } from "../stepper.js";
import { plural, sentence } from "../text.js";
import { timeline } from "../timeline.js";
import { toolsCard } from "../tools.js";
import { button, card, columns, field, message, note, primary, range, row, select, stack, toolbar } from "../widgets.js";
import { pegBoard } from "./board.js";
import { after, currentGame, jumpName, keepGame, problemOf, puzzleOf, startGame } from "./game.js";

const call = caller("pegs");
const SECONDS = 20;

export async function play(signal) {
  const game = await currentGame();
  const { puzzle, allowed, states } = game;
  const problem = problemOf(puzzle);
  const light = message("Can it be won?");
  const [controls, solutionCard] = [stack(), stack()];
  const history = timeline(states, refresh, signal);
  const [nextQuestion, nextPlayback] = [latestOnly(), latestOnly()];
  signal.addEventListener("abort", nextPlayback);
  let pegs, lifted, advice;
  /** While a solution is shown: its jumps, and how many of them are on the board. */
  let preview = null;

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

  function lift(key) {
    lifted = pegs.includes(key) ? key : null;
    board.show({ pegs, lifted, landings: legal(lifted).map(([, , to]) => `${to}`) });
  }

  function jump(from, to) {
    const found = legal(from).find((holes) => `${holes[2]}` === to);
    if (found) history.change([...states.now, [found[0], found[2]]]);
    return Boolean(found);
  }

  function refresh() {
    keepGame(game);
    closePreview();
    pegs = after(problem.start, states.now);
    lift(null);
    light.say("busy", `${plural(pegs.length, "peg")} left. Can it still be won?`);
    advice = attempt(() => ask(nextQuestion()), (reason) => light.say("doubt", reason));
  }

  async function ask(question) {
    const left = `${plural(pegs.length, "peg")} left.`;
    const answer = await call("hint", { puzzle: position(), time_limit: SECONDS }, question);
    if (answer.jump) light.say("good", `${left} It can still be won.`);
    else if (answer.winnable) light.say("good", `You won, in ${plural(states.now.length, "jump")}!`);
    else if (answer.winnable === false) light.say("bad", `${left} It can no longer be won.`);
    else light.say("doubt", `${left} The solver could not tell in ${SECONDS} seconds whether it can be won.`);
    return answer;
  }

  async function hint() {
    keepPreview();
    const asked = advice;
    const answer = await asked;
    if (!answer || asked !== advice) return;
    lifted = null;
    board.show({ pegs, jump: answer.jump });
    light.say(answer.winnable ? "good" : answer.winnable === false ? "bad" : "doubt", answer.reason);
  }

  async function solve() {
    const asked = states.now;
    const result = await call("solve", { puzzle: position(), time_limit: SECONDS, options: { symmetries: true } });
    if (asked !== states.now) return;
    if (!result.jumps) return light.say(result.status === "unknown" ? "doubt" : "bad", sentence(result.reason));
    const plans = [result.jumps, ...(result.alternatives ?? [])];
    const moves = h("ol", { class: "chips", "aria-label": "Jumps", tabindex: 0 });
    const names = range(1, plans.length).map((number) => [number, `${number} of ${plans.length}`]);
    const variants = select(names, 1, () => showPlan(plans[variants.value - 1], moves));
    fill(solutionCard, card(`${plural(result.jumps.length, "jump")} to win`,
      plans.length > 1 && field("Symmetric variant", variants),
      moves,
      row(button("Play on from here", keepPreview), button("Close", refresh))));
    showPlan(plans[0], moves);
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
    if (preview?.made) history.change([...states.now, ...preview.jumps.slice(0, preview.made)]);
    else if (preview) refresh();
  }

  /** The player's own jumps are saved once they, with any that are shown, reach the goal. */
  function toSave() {
    const solution = [...states.now, ...(preview?.jumps ?? [])];
    const isWhole = solution.length === problem.start.length - (problem.goal?.length ?? 1);
    return states.now.length && isWhole ? { solution } : { options: { symmetries: true }, time_limit: SECONDS };
  }

  const chooser = await newGameCard(puzzle.id);
  refresh();
  return columns(
    card(null, board.element, controls, light.element,
      toolbar(history.buttons, primary("Hint", hint), button("Solve from here", solve),
        button("Restart", () => history.change([])))),
    solutionCard,
    chooser,
    toolsCard("pegs", () => ({ puzzle }), { toSave }),
    card("How to play",
      note(`Jump a peg over its neighbour into an empty hole, and the neighbour goes. ${problem.goal ? "Finish with pegs in just the ringed holes." : "Finish with one peg."}`),
      note("Drag a peg, or tap it and then its landing. With a keyboard: arrows move, and Space picks up and lands.")),
  );
}

async function newGameCard(current) {
  const { choices } = (await get("kinds")).find(({ name }) => name === "pegs");
  const board = select(choices.board, current);
  const start = select([["", "the usual"], ...["easy", "medium", "hard"].map((grade) => [grade, `random, ${grade}`])], "");
  async function create() {
    const order = { difficulty: start.value, time_limit: 60, options: { board: board.value } };
    await startGame(start.value ? await call("generate", order) : board.value, true);
    dispatchEvent(new Event("hashchange"));
  }
  return card("New game", row(field("Board", board), field("Start", start)), button("Set it up", create));
}
