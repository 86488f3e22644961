// A box with its buttons.

import * as controls from "../shared/controls.js";
import { h } from "../shared/dom.js";

export const NUMBER = { inputmode: "numeric", pattern: "-?[0-9]+" };

/**
 * One field, and buttons that each make a command from its text. Enter presses the first.
 * @param {string} key
 * @param {string} label
 * @param {Props<HTMLInputElement>} field
 * @param {Phone.Sender[]} buttons
 * @param {Phone.Run} run
 */
export function entry(key, label, field, buttons, run) {
  /**
   * @param {Values} values
   * @param {HTMLFormElement} form
   * @param {HTMLButtonElement} [pressed]
   */
  async function submit({ text }, form, pressed) {
    const [, command] = buttons[Number(pressed?.dataset.index ?? 0)];
    if (await run(command(text))) form.reset();
  }
  return controls.form(
    { key, class: buttons.length > 1 ? "entry several" : "entry" },
    submit,
    h("label", {}, label, h("input", { name: "text", required: true, autocomplete: "off", ...field })),
    buttons.map(([text], index) => h("button", { "data-index": index, class: index ? null : "primary" }, text)),
  );
}
