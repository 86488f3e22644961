// The box in which an ability is typed, with how it was understood and clauses to add by a click.

import { field } from "../preparing/field.js";
import { button } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";

/** @param {Server.Explained[]} parts */
export const understood = (parts) =>
  parts.length > 0 &&
  h(
    "dl",
    { class: "understood" },
    parts.map(({ label, text }) => h("div", {}, h("dt", { class: "caption" }, label), h("dd", {}, text))),
  );

/**
 * @param {string} name Of the field.
 * @param {{text: string}} line It is changed in place.
 * @param {{mistakes: Values, phrases: Server.Phrases[], changed: () => void}} form
 * @param {Server.Explained[]} parts
 * @param {{example?: string, offered?: boolean}} [look] With `offered`, the clauses are in sight from the start.
 */
export function abilityLine(name, line, { mistakes, phrases, changed }, parts, look = {}) {
  /** @param {string} text */
  const write = (text) => {
    line.text = text;
    changed();
  };
  /**
   * @param {string} clause
   * @param {OnButton} event
   */
  const add = (clause, { currentTarget }) => {
    write([line.text.trim().replace(/,$/, ""), clause].filter(Boolean).join(", "));
    if (clause.endsWith(" ")) find("textarea", currentTarget.closest(".ability-line") ?? document)?.focus();
  };
  return h(
    "div",
    { key: name, class: "ability-line" },
    field(name, "What it does", mistakes, (props) =>
      h("textarea", {
        ...props,
        rows: Math.min(8, 2 + Math.floor(line.text.length / 120)),
        value: line.text,
        placeholder: look.example ?? "area, 4d6 fire, save dex 13 half, recharge 5",
        autocapitalize: "none",
        spellcheck: "false",
        oninput: ({ currentTarget }) => write(currentTarget.value),
      }),
    ),
    h("div", { "aria-live": "polite" }, understood(parts)),
    h(
      "details",
      { class: "clauses", open: look.offered },
      h("summary", {}, "Clauses to add"),
      phrases.map(({ title, clauses }) =>
        h(
          "div",
          { role: "group", "aria-label": title },
          h("span", { class: "caption" }, title),
          h(
            "div",
            { class: "row" },
            clauses.map((clause) => button(clause, (event) => add(clause, event))),
          ),
        ),
      ),
    ),
  );
}
