// The buttons that say when a reaction is used.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

const PRESETS = { off: "When called out", once: "Preset until next turn", always: "Preset always" };

/**
 * @param {Server.Card} card
 * @param {(text: string) => unknown} run
 */
export const presetButtons = ({ name, presets }, run) =>
  presets.length > 0 &&
  h(
    "div",
    { class: "choice-row", role: "group", "aria-label": `Preset ${name}` },
    presets.map(({ mode, command, chosen }) => button(PRESETS[mode], () => run(command), { "aria-pressed": chosen })),
  );
