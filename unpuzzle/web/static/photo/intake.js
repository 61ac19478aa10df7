// Taking a picture in, by choosing, dropping or pasting it.
import { request } from "../api.js";
import { h } from "../dom.js";
import { field } from "../widgets.js";

export const upload = async (path, body, signal) => (await request(path, { method: "POST", body, signal })).json();

export const dropzone = () => h("p", { class: "dropzone" }, "Drop or paste a picture of a puzzle here.");

/** The control for choosing a file. Until `signal` aborts, the whole page takes drops and pastes. */
export function pictureField(onFile, signal) {
  const chooser = h("input", { type: "file", accept: "image/*,.heic,.heif" });
  function take(event, [file]) {
    event.preventDefault();
    if (file) onFile(file);
    chooser.value = ""; // Or the same file could not be chosen again.
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer.files), { signal });
  addEventListener("paste", (event) => take(event, event.clipboardData.files), { signal });
  chooser.onchange = (event) => take(event, chooser.files);
  return field("Take or choose a picture", chooser);
}
