// A picture of a board, and lines drawn where that board lies in it.
import { h } from "../dom.js";

/** A reading's canvas. `blank()` wipes what was drawn, and gives the context and the crossings in pixels. */
export async function canvasOf({ preview, crossings }) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(preview), (byte) => byte.charCodeAt(0))]));
  const element = h("canvas", { class: "photo", role: "img", width: image.width, height: image.height });
  function blank() {
    element.getContext("2d").drawImage(image, 0, 0);
    return [element.getContext("2d"), inPixels(crossings, image)];
  }
  return { element, blank };
}

export const inPixels = (crossings, { width, height }) =>
  crossings.map((line) => line.map(([x, y]) => [x * width, y * height]));

/** Paths in a board's units, 100 to a cell, drawn where that board lies in the picture. */
export function stroke(context, crossings, paths, colour, width) {
  const [[x0, y0], [x1, y1]] = crossings[crossings.length >> 1];
  const lineWidth = width * Math.hypot(x1 - x0, y1 - y0);
  Object.assign(context, { strokeStyle: colour, lineWidth, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const path of paths) path.forEach((point, index) => context[index ? "lineTo" : "moveTo"](...locate(crossings, point)));
  context.stroke();
}

/** Between the four crossings around the point. */
function locate(crossings, [x, y]) {
  const [col, row] = [[x, crossings[0]], [y, crossings]].map(([at, line]) =>
    Math.max(0, Math.min(line.length - 2, Math.floor(at / 100))));
  const mix = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
  const along = (line) => mix(line[col], line[col + 1], x / 100 - col);
  return mix(along(crossings[row]), along(crossings[row + 1]), y / 100 - row);
}
