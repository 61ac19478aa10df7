// The boxes in which the counts are typed: the columns, and then the rows.
// The focus stays put after a digit. A separator moves on, and so does a digit that cannot belong to the number.
import { h } from "../dom.js";
import { range } from "../widgets.js";

/** The counts in `text`, for lines of these lengths. A question mark is a count that is not given. */
function countsIn(text, lengths) {
  const counts = [];
  for (const word of text.normalize("NFKC").match(/\d+|\?/g) ?? []) {
    [...word].forEach((digit, at) => {
      const longer = counts.at(-1) * 10 + Number(digit);
      if (at && counts.at(-1) && longer <= lengths[counts.length - 1]) counts[counts.length - 1] = longer;
      else counts.push(digit === "?" ? null : Number(digit));
    });
  }
  return counts.slice(0, lengths.length);
}

/** Puts the boxes on a board's rims, and gives `show(draft, faults)`. */
export function countBoxes({ width, height }, { rims, box: [x, y, across, down] }, onCounts) {
  const lines = [
    ...range(0, width - 1).map((index) => ({ what: "column", index, length: height })),
    ...range(0, height - 1).map((index) => ({ what: "row", index, length: width })),
  ];

  function typed(number) {
    const [line, onward] = [lines[number], lines.slice(number)];
    const text = line.input.value;
    const counts = text ? countsIn(text, onward.map(({ length }) => length)) : [null];
    if (!counts.length) { // The space after a comma, or a slip of the finger.
      line.input.value = line.count ?? "";
      return line.input.select();
    }
    onCounts(counts.map((count, at) => ({ ...onward[at], count })));
    const isOpen = !text || /\d$/.test(text.normalize("NFKC"));
    const { input } = (!isOpen && onward[counts.length]) || onward[counts.length - 1];
    input.focus();
    if (isOpen) input.setSelectionRange(input.value.length, input.value.length);
  }

  lines.forEach((line, number) => {
    const name = `Count of ${line.what} ${line.index + 1}`;
    const input = h("input", { inputmode: "numeric", autocomplete: "off", placeholder: "?", "aria-label": name });
    const [isColumn, middle] = [line.what === "column", line.index * 100 + 50];
    input.style.left = `${isColumn ? ((middle - x) / across) * 100 : 50}%`;
    input.style.top = `${isColumn ? 50 : ((middle - y) / down) * 100}%`;
    input.onfocus = () => input.select();
    input.oninput = () => typed(number);
    input.onkeydown = (event) => {
      const step = event.key === "Enter" ? 1 : event.key === "Backspace" && !input.value ? -1 : 0;
      if (!step) return;
      event.preventDefault();
      lines[number + step]?.input.focus();
    };
    line.input = rims[isColumn ? 0 : 1].appendChild(input);
  });

  return function show(draft, faults) {
    for (const line of lines) {
      line.count = (line.what === "row" ? draft.rows : draft.cols)[line.index];
      if (line.input.value !== `${line.count ?? ""}`) line.input.value = line.count ?? "";
      line.input.ariaInvalid = faults.some(([what, where]) => what === line.what && where === line.index);
    }
  };
}
