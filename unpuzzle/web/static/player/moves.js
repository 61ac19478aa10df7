// A position is `marks`, which say of facts such as "shaded,2,5" whether they hold, and pencil `notes`.
// A target's state is the index of its true fact, or NONE, or BLANK. No rule of any puzzle is known here.
import { TEXT, spotOf } from "./art.js";
import { ARROWS, between } from "./pointer.js";

export const [BLANK, NONE] = [-1, -2];
export const START = { marks: {}, notes: {} };

export function stateOf({ facts, none }, marks) {
  const [held, open] = [facts.findIndex((fact) => marks[fact]), facts.filter((fact) => marks[fact] !== false)];
  if (held >= 0) return held;
  if (none === undefined) return open.length === 1 ? facts.indexOf(open[0]) : BLANK;
  return open.length ? BLANK : NONE;
}

/** The other button goes straight to "not here", or backwards where there is no such mark. */
export function nextState(target, marks, isOther) {
  const [now, last] = [stateOf(target, marks), target.facts.length - 1];
  const none = target.none === undefined ? BLANK : NONE;
  if (isOther && none === NONE) return now === NONE ? BLANK : NONE;
  if (target.is_none_first) return { [BLANK]: NONE, [NONE]: 0 }[now] ?? BLANK;
  if (isOther) return now === BLANK ? last : now - 1;
  return now === NONE ? BLANK : now === last ? none : now + 1;
}

export function withStates(position, changes) {
  const marks = { ...position.marks };
  for (const [{ facts }, state] of changes) {
    facts.forEach((fact, index) => (state === NONE || state === index ? (marks[fact] = state === index) : delete marks[fact]));
  }
  return { ...position, marks };
}

export const numbersOf = ({ low, looks }) => looks.map((_, index) => low + index);
export const numberIn = (control, { stem }, marks) => numbersOf(control).find((number) => marks[`${stem},${number}`]);

/** With no number, it takes the cell's away, or else all that is pencilled there. */
export function withNumber(position, control, target, number) {
  const [marks, notes, old] = [{ ...position.marks }, { ...position.notes }, numberIn(control, target, position.marks)];
  for (const each of old === undefined && number === undefined ? numbersOf(control) : [old]) delete marks[`${target.stem},${each}`];
  if (number !== undefined) marks[`${target.stem},${number}`] = true;
  else if (old === undefined) delete notes[target.stem];
  return { ...position, marks, notes };
}

export function withNote(position, { stem }, number) {
  const old = position.notes[stem] ?? [];
  const numbers = old.includes(number) ? old.filter((each) => each !== number) : [...old, number].sort((a, b) => a - b);
  return { ...position, notes: { ...position.notes, [stem]: numbers } };
}

/** Where a stroke's target can be crossed: between each two nodes along it. */
export function sidesOf({ ends: [from, to] }) {
  const steps = (Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1])) / 2;
  const node = (step) => from.map((at, axis) => at + ((to[axis] - at) * step) / steps);
  return Array.from({ length: steps }, (_, step) => between(node(step), node(step + 1)));
}

/** Notes keep their places if there are few numbers. One that a hint ruled out is struck through. */
function pencilled(control, notes, struck) {
  const all = numbersOf(control).filter((number) => notes.includes(number) || struck.includes(number));
  const slots = control.looks.length > 9 ? all : numbersOf(control);
  const across = Math.max(3, Math.ceil(Math.sqrt(slots.length)));
  return all.map((number) => {
    const [slot, pitch] = [slots.indexOf(number), 72 / across];
    const at = { x: ((slot % across) - (across - 1) / 2) * pitch * 1.1, y: (Math.floor(slot / across) + 1) * pitch - 30 };
    return [TEXT, "text", { ...at, "font-size": pitch, "data-note": struck.includes(number) ? "struck" : "" }, String(number)];
  });
}

function numberItems(control, marks, notes, item) {
  const written = new Map(control.targets.map((target) => [`${target.spot}`, numberIn(control, target, marks)]));
  return control.targets.flatMap(({ spot, stem, is_given }) => {
    const number = written.get(`${spot}`);
    if (number === undefined) {
      const [own, struck] = [notes[stem] ?? [], numbersOf(control).filter((each) => marks[`${stem},${each}`] === false)];
      return own.length + struck.length ? [{ id: `${stem} ${own} ${struck}`, spot, look: pencilled(control, own, struck) }] : [];
    }
    const differs = ({ way }) => ![number, undefined].includes(written.get(`${[spot[0] + 2 * way[0], spot[1] + 2 * way[1]]}`));
    const looks = [...(is_given ? [] : [control.looks[number - control.low]]), ...control.seams.filter(differs).map(({ look }) => look)];
    return looks.map((look) => item(spot, look));
  });
}

function switchItems({ targets, joints = {} }, marks, item) {
  const states = targets.map((target) => [target, stateOf(target, marks)]).filter(([, state]) => state !== BLANK);
  const laid = new Set(states.filter(([, state]) => state >= 0).map(([{ spot }]) => `${spot}`));
  const joint = ([key, looks]) => {
    const [row, col] = spotOf(key);
    const arms = Object.values(ARROWS).map(([down, right]) => Number(laid.has(`${[row + down, col + right]}`)));
    return item([row, col], looks[parseInt(arms.join(""), 2)]);
  };
  return [...states.map(([{ spot, looks, none }, state]) => item(spot, looks[state] ?? none)), ...Object.entries(joints).map(joint)];
}

/** All that a position draws, as a surface shows it. */
export function itemsOf(sheet, { marks, notes }) {
  const item = (spot, look) => ({ id: `${spot} ${look}`, spot, look: sheet.looks[look] });
  const known = { ...marks, ...sheet.fixed };
  return sheet.controls.flatMap((control) =>
    (control.gesture === "number" ? numberItems(control, known, notes, item) : switchItems(control, known, item)));
}

/** Those of `items` that `earlier` lacks get a tone. */
export function toned(items, earlier, tone) {
  const old = new Set(earlier.map(({ id }) => id));
  return items.map((item) => (old.has(item.id) ? item : { ...item, tone }));
}
