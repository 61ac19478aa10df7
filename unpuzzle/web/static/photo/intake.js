// Taking a picture in, by choosing, dropping or pasting it.
import { h } from "../dom.js";
import { fileField } from "../widgets.js";

export const dropzone = () => h("p", { class: "dropzone" }, "Drop or paste a picture of a puzzle here.");

/** The control for choosing a file. Until `signal` aborts, the whole page takes drops and pastes. */
export function pictureField(onFile, signal) {
  function take(event, [file]) {
    if (!file) return;
    event.preventDefault();
    onFile(file);
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer.files), { signal });
  addEventListener("paste", (event) => take(event, event.clipboardData.files), { signal });
  return fileField("Take or choose a picture", "image/*,.heic,.heif", onFile);
}
