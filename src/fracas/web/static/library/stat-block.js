// A creature of the library, as a book prints it.

import { fact, printed, signed, titled } from "../components/stat-block.js";
import { token } from "../components/token.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { joined } from "../shared/words.js";

/** @param {Server.BlockFact} each */
const figure = ({ label, value, modifier }) =>
  modifier === null ? fact(titled(label), value) : fact(label, [value, h("small", {}, signed(modifier))]);

/** @param {Server.BlockEntry} each */
const entry = ({ name, text, by_hand }) =>
  h(
    "div",
    { class: "printed-entry", "data-by-hand": by_hand },
    h("b", { class: "printed-lead" }, name),
    " ",
    by_hand && [h("span", { class: "chip" }, "by hand"), " "],
    text,
  );

/**
 * @param {Server.CreatureBlock} block
 * @param {...Child} actions
 */
export function statBlock(block, ...actions) {
  const slots = joined(
    block.slots.map((count, index) => count && `${count} of level ${index + 1}`),
    ", ",
  );
  /** @param {string} part */
  const entries = (part) =>
    present([
      part === "spell" && slots !== "" && h("p", {}, h("i", {}, `Slots: ${slots}`)),
      ...block.entries.filter((each) => each.part === part).map(entry),
    ]);
  const name = block.name || "A new creature";
  return [
    h(
      "header",
      { class: "library-title" },
      token({ name, side: block.side }, "large"),
      h(
        "div",
        {},
        h("h2", { class: "title" }, name),
        h("p", { class: "quiet" }, joined([block.rules, block.source], " · ")),
      ),
      actions.length > 0 && h("div", { class: "row" }, actions),
    ),
    printed({
      kind: block.kind,
      lines: block.lines.map(figure),
      columns: block.columns.map(figure),
      more: block.more.map(figure),
      entries,
      text: block.text,
    }),
  ];
}
