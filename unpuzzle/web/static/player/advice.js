// Hints in three strengths, "Am I still right?", and the walkthrough.
import { fill, h } from "../dom.js";
import { stepper } from "../stepper.js";
import { button, stack, toolbar } from "../widgets.js";
import { latestOnly } from "../work.js";

const FURTHER = ["Why?", "Show me"];
const WALK = { count: 1000, time_limit: 8 };

const following = (position, steps) =>
  ({ ...position, marks: Object.assign({ ...position.marks }, ...steps.map(({ facts }) => facts)), isHelped: true });

/** `game` has `position()`, `commit(next)`, `preview(position, ghost)` and `ask(verb, body, signal)`. */
export function createAdvice(game, surface, status) {
  const [panel, nextWalk] = [stack(), latestOnly()];
  let further = null;
  let isShown = false;

  function clear() {
    [further, isShown] = [null, false];
    nextWalk();
    fill(panel);
    surface.point();
  }

  /** The board comes last, since on a small screen it matters most. */
  function tell(tone, text, pointed, action, scrolls = true) {
    status.say(tone, text, action);
    surface.point(pointed, tone === "bad" ? "mistaken" : "cited");
    if (!scrolls) return;
    status.element.scrollIntoView({ block: "nearest" });
    surface.bringPointedIntoView();
  }

  /** `onSteps` gets them unless there is a mistake, or nothing to give. */
  const ask = (doing, body, onSteps, onEnd = (step) => tell("info", step.strengths[0], step)) => status.work(doing, async (signal) => {
    clear();
    isShown = true;
    game.preview(game.position());
    const { steps } = await game.ask("steps", body, signal);
    const [first] = steps;
    if (first.is_wrong) tell("bad", first.strengths[0], first);
    else if (Object.keys(first.facts).length) onSteps(steps);
    else onEnd(first);
  });

  function showHint(step, strength) {
    const [next, isWhole] = [following(game.position(), [step]), strength === step.strengths.length - 1];
    further = isWhole ? () => (game.commit(next), surface.focus()) : () => showHint(step, strength + 1);
    if (isWhole) game.preview(game.position(), next);
    const marked = isWhole ? [...step.marked, ...step.changed] : step.marked;
    tell("doubt", step.strengths[strength], { ...step, marked }, button(isWhole ? "Apply" : FURTHER[strength], further));
  }

  function walk(steps) {
    const [start, caption] = [game.position(), h("span", { class: "note" })];
    let reached;
    function show(index) {
      const step = steps[index];
      reached = following(start, steps.slice(0, index + 1));
      game.preview(following(start, steps.slice(0, index)), reached);
      status.say("info", step.strengths.at(-1));
      surface.point({ ...step, marked: [...step.marked, ...step.changed] });
      surface.bringPointedIntoView();
      caption.textContent = `Step ${index + 1} of ${steps.length}`;
    }
    fill(panel,
      stepper({ last: steps.length - 1, show, signal: nextWalk(), interval: 2500 }),
      toolbar(caption, button("Keep these steps", () => game.commit(reached)), button("Close", () => game.commit(start))));
  }

  const soFar = () => status.say("good", "No mistakes so far.");
  return {
    panel, clear, tell,
    isShown: () => isShown,
    hint: () => (further ? further() : ask("Thinking…", {}, ([step]) => showHint(step, 0))),
    stride: () => ask("Thinking…", { is_stride: true }, ([step]) => showHint(step, step.strengths.length - 1)),
    check: () => ask("Checking…", {}, soFar, soFar),
    walkthrough: () => ask("Working it out…", WALK, walk),
  };
}
