// A button that asks for files, and a request that may take long.

import { h } from "../shared/dom.js";

/** As a body, it gives a request a file's patience. */
export const NO_FILE = new Blob();

/**
 * @param {Child} words
 * @param {(files: File[]) => unknown} take
 * @param {Props<HTMLInputElement>} [props]
 */
export function fileButton(words, take, props = {}) {
  /** @param {On<HTMLInputElement>} event */
  function onchange({ currentTarget: box }) {
    const files = [...(box.files ?? [])];
    box.value = ""; // or choosing the same file again would do nothing
    if (files.length) take(files);
  }
  return h(
    "label",
    { class: "file-button" },
    words,
    h("input", { type: "file", class: "for-readers", onchange, ...props }),
  );
}
