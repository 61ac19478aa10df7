// From presses and keys to positions, by the three gestures that a sheet's controls can have.
import { palette, range } from "../widgets.js";
import { placeOf } from "./art.js";
import { BLANK, NONE, nextState, numberIn, numbersOf, sidesOf, stateOf, withNote, withNumber, withStates } from "./moves.js";
import { pad } from "./pad.js";
import { ARROWS, ahead, between, distance, nodeNear, sideNear, trail } from "./pointer.js";

const MOST_KEYS = 16; // Higher numbers are typed a digit at a time.

/** `game` has `position()`, `preview(next)`, `commit(next, amend)` and `moveCursor`. */
export function gestures(sheet, game) {
  const having = (gesture) => sheet.controls.filter((control) => control.gesture === gesture);
  const index = (gesture, spotsOf) => new Map(having(gesture).flatMap((control) =>
    control.targets.filter((target) => !target.is_given).flatMap((target) => spotsOf(target).map((spot) => [`${spot}`, { ...target, control }]))));
  const [taps, slots] = ["tap", "number"].map((gesture) => index(gesture, ({ spot }) => [spot]));
  const strokes = index("stroke", sidesOf);
  const parity = (having("stroke")[0]?.targets[0]?.ends[0][0] ?? 1) & 1;
  const nodes = range(0, sheet.height - parity).flatMap((row) => range(0, sheet.width - parity).map((col) => [2 * row + parity, 2 * col + parity]));
  const stops = [...nodes, ...[...taps.values(), ...slots.values()].map(({ spot }) => spot)];

  const hasNone = [...taps.values(), ...strokes.values()].some(({ none }) => none !== undefined);
  const tools = palette("Tool", {
    main: [slots.size ? "Pen" : "Mark"],
    ...(slots.size ? { other: ["Pencil"] } : hasNone && { other: ["Not here"] }),
    move: ["Move"],
  });
  let [cursor, typed, isRightClicked] = [nodes[0], null, false];
  const isPencil = () => isRightClicked || tools.tool() === "other";

  function words() {
    const [{ marks }, slot] = [game.position(), slots.get(`${cursor}`)];
    const state = (target) => ({ [BLANK]: "", [NONE]: `not ${target.control.word}` })[stateOf(target, marks)] ?? target.control.word;
    const arms = Object.entries(ARROWS).map(([name, way]) => [name.slice(5), strokes.get(`${[cursor[0] + way[0], cursor[1] + way[1]]}`)]);
    return [
      placeOf(cursor, sheet),
      ...sheet.shapes.filter((shape) => shape[2]["data-at"] === `${cursor}`).map((shape) => `clue ${shape[3]}`),
      slot && `${numberIn(slot.control, slot, marks) ?? "empty"}`,
      taps.has(`${cursor}`) && state(taps.get(`${cursor}`)),
      ...arms.map(([name, target]) => target && state(target) && `${name} ${state(target)}`),
    ].filter(Boolean).join(", ");
  }

  const showCursor = (follows) => game.moveCursor(cursor, { isChosen: slots.has(`${cursor}`), isPencil: slots.size && isPencil(), words: words(), follows });
  const goTo = (spot, follows) => (([cursor, typed] = [spot, null]), showCursor(follows));
  const cycled = (target, isOther) => withStates(game.position(), [[target, nextState(target, game.position().marks, isOther)]]);

  /** A stroke lifts only if it never leaves what is there, so that tracing a line to extend it is safe. */
  function stroked(sides, isOther) {
    const { marks } = game.position();
    const targets = [...new Map(sides.map((side) => strokes.get(`${side}`)).filter(Boolean).map((each) => [each.facts[0], each])).values()];
    const wanted = isOther ? NONE : 0;
    const state = targets.every((target) => stateOf(target, marks) === wanted) ? BLANK : wanted;
    const further = (target) => Math.max(BLANK, stateOf(target, marks) === NONE ? 0 : nextState(target, marks));
    return withStates(game.position(), targets.map((target) => [target, target.facts.length > 1 && !isOther ? further(target) : state]));
  }

  function targetNear(point) {
    const [cell, side] = [nodeNear(point, 1), sideNear(point)];
    const own = taps.get(`${point.map(Math.round)}`) ?? taps.get(`${cell}`);
    if (taps.size || slots.size) return (distance(point, side) < 0.4 && strokes.get(`${side}`)) || own;
    return distance(point, nodeNear(point, parity)) > 0.3 ? strokes.get(`${side}`) : null;
  }

  function spread(first, isOther) {
    const [state, changes] = [nextState(first, game.position().marks, isOther), new Map()];
    const result = () => withStates(game.position(), changes);
    const add = (target) => target?.control === first.control && !changes.has(target) && changes.set(target, state) && game.preview(result());
    add(first);
    return {
      move: (point) => distance(point, nodeNear(point, 1)) < 0.95 && add(taps.get(`${nodeNear(point, 1)}`)),
      end: () => game.commit(result()),
      cancel: () => game.preview(game.position()),
    };
  }

  function draw(start, isOther) {
    const [path, tapped] = [trail(start, parity), targetNear(start)];
    let hasMoved = false;
    return {
      move: (point) => path.reach(point) && (hasMoved = true) && game.preview(stroked(path.sides(), isOther)),
      end: () => (hasMoved ? game.commit(stroked(path.sides(), isOther)) : tapped && game.commit(cycled(tapped, isOther))),
      cancel: () => game.preview(game.position()),
    };
  }

  function press(point, isRight) {
    if (tools.tool() === "move") return null;
    const [isOther, target, cell] = [isRight !== (tools.tool() === "other"), targetNear(point), nodeNear(point, 1)];
    const stop = slots.size ? cell : nodeNear(point, parity);
    isRightClicked = isRight;
    if (stops.some((spot) => `${spot}` === `${stop}`)) goTo(stop);
    if (target && !target.ends && (isOther || !strokes.size)) return spread(target, isOther);
    return strokes.size ? draw(point, isOther) : null;
  }

  /** A digit joins the last one if together they are a number that fits. The same number again goes. */
  function write(text, asNote = isPencil()) {
    const slot = slots.get(`${cursor}`);
    if (!slot) return;
    const [position, fits] = [game.position(), (number) => numbersOf(slot.control).includes(number)];
    const joins = typed?.asNote === asNote && typed.after === position && fits(Number(typed.text + text));
    const [number, before] = [Number(joins ? typed.text + text : text), joins ? typed.before : position];
    if (!fits(number)) return;
    const isThere = numberIn(slot.control, slot, before.marks) === number;
    game.commit(asNote ? withNote(before, slot, number) : withNumber(before, slot.control, slot, isThere ? undefined : number), joins);
    typed = { text: String(number), asNote, before, after: game.position() };
  }

  function erase() {
    const slot = slots.get(`${cursor}`);
    const near = [taps.get(`${cursor}`), ...Object.values(ARROWS).map((way) => strokes.get(`${[cursor[0] + way[0], cursor[1] + way[1]]}`))];
    game.commit(slot ? withNumber(game.position(), slot.control, slot) : withStates(game.position(), near.filter(Boolean).map((each) => [each, BLANK])));
  }

  function arrow(way, draws, isOther) {
    const [from, to] = [cursor, ahead(cursor, way, stops) ?? cursor];
    const pair = [from, to].map((spot) => taps.get(`${spot}`)).filter(Boolean);
    if (draws && strokes.size) game.commit(stroked([between(from, to)], isOther));
    else if (draws) game.commit(withStates(game.position(), pair.map((target) => [target, isOther && target.none !== undefined ? NONE : 0])));
    // A bridge is built from its island, so the cursor stays there for the next.
    goTo(draws && strokes.get(`${between(from, to)}`)?.facts.length > 1 ? from : to, true);
  }

  function key({ key, code, shiftKey, ctrlKey, metaKey }) {
    const [target, isCommand] = [taps.get(`${cursor}`), ctrlKey || metaKey];
    const digit = /^\d$/.test(key) ? key : shiftKey && code.match(/^Digit(\d)$/)?.[1];
    if (key in ARROWS) arrow(ARROWS[key], shiftKey || isCommand, isCommand);
    else if (isCommand) return false;
    else if (digit && slots.size) write(digit, isPencil() !== (digit !== key));
    else if (key === "Delete" || key === "Backspace") erase();
    else if (![" ", "Enter", "x"].includes(key)) return false;
    else if (target) game.commit(cycled(target, key === "x"));
    else if (slots.size) tools.choose(isPencil() ? "main" : "other");
    showCursor();
    return true;
  }

  tools.element.onchange = () => ((isRightClicked = false), showCursor());
  const numbers = having("number").flatMap(numbersOf);
  const isShort = numbers.length <= MOST_KEYS;
  const keys = slots.size > 0 && pad(isShort ? numbers : [..."1234567890"], (text) => ((typed = isShort ? null : typed), write(text)), erase);
  cursor = [...slots.values()][0]?.spot ?? cursor;
  return { press, key, showCursor, tools: tools.element, keys, help: helpFor(taps.size, strokes.size, slots.size) };
}

function helpFor(taps, strokes, slots) {
  const said = (...lines) => lines.filter(Boolean).join(" ");
  return {
    short: said(strokes && "Drag to draw.", taps && (strokes ? "Tap a cell to mark it." : "Tap or drag to mark cells."), slots && "Choose a cell, and then a number."),
    long: [
      said(strokes && "Drag along what you drew to lift it, or tap a side to go through its marks.",
        slots ? "The right button chooses a cell for pencil marks." : "The right button marks what is not there.",
        "Two fingers, or Ctrl with the wheel, zoom and move the board."),
      said("With a keyboard, the arrows move.",
        slots ? "Shift with a digit pencils it, and Space changes between pen and pencil." : "Shift with an arrow draws, and Ctrl with one crosses out.",
        taps && "Space marks a cell, and X crosses it out.", "Delete clears, and H gives a hint."),
    ],
  };
}
