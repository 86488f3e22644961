// Choosing the system, the rules, the dice and their options.

import { button, menu } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { fetchFrom } from "../shared/server.js";
import { field, line } from "./layout.js";
import { attempt, fight, openDialog, redraw, run, runAndClose, state } from "./state.js";

/** @type {Choice[]} */
const DICE = [
  ["auto", "Fracas rolls everything"],
  ["players", "Players roll real dice"],
  ["typed", "Everyone rolls real dice"],
];

/**
 * @param {string} text
 * @param {string} value
 * @param {Choice[]} values
 * @param {(chosen: string) => string} command
 */
function setting(text, value, values, command) {
  /** @param {On<HTMLInputElement | HTMLSelectElement>} event */
  const onchange = async ({ currentTarget: box }) => {
    if (!(await run(command(box.value)))) box.value = value;
  };
  return field(text, values.length ? menu({ value, onchange }, values) : h("input", { value, onchange }));
}

/**
 * @param {Record<string, Server.OptionDescription>} known
 * @param {Server.View} view
 */
function options(known, view) {
  return Object.entries(known).map(([key, option]) => {
    const value = String(view.options[key] ?? option.default);
    const values = option.values.length ? [...new Set([...option.values, value])] : [];
    return h(
      "div",
      { class: "gm-option", key },
      setting(key.replaceAll("_", " "), value, values, (chosen) => `option ${key}=${chosen}`),
      h("p", { class: "quiet" }, prose(option.help)),
    );
  });
}

/**
 * @param {Server.SystemDescription} system
 * @param {Server.View} view
 */
function about(system, view) {
  const use = () =>
    line(
      button("Use this system", () => runAndClose(`system ${system.id}`), { class: "primary" }),
      view.stage === "running" && "It takes over from the next round.",
    );
  return [
    h("h3", {}, system.name),
    h("p", {}, h("b", {}, system.summary)),
    h("p", {}, prose(system.rule)),
    system.stats.length > 0 && h("p", {}, `It reads: ${system.stats.join(", ")}.`),
    h("p", { class: "quiet" }, system.credit),
    system.id === view.system ? options(system.options, view) : use(),
  ];
}

export function openSystem() {
  /** @type {Server.Catalog | null} Fetched afresh, since a house system may have been added. */
  let catalog = null;
  let shown = fight().view.system;
  /** @param {string} id */
  const show = (id) => {
    shown = id;
    redraw();
  };
  openDialog("System and rules", () => {
    const { view } = fight(),
      systems = catalog?.systems ?? [],
      system = systems.find((each) => each.id === shown);
    /** @type {Choice[]} */
    const ruleSets = ((catalog ?? state.catalog)?.rule_sets ?? []).map(({ id, name }) => [id, name]);
    return [
      line(
        setting("Rules", view.rules, ruleSets, (id) => `rules ${id}`),
        setting("Dice", view.dice, DICE, (mode) => `dice ${mode}`),
      ),
      catalog &&
        h(
          "div",
          { class: "gm-systems" },
          h(
            "div",
            { class: "gm-list" },
            systems.map((each, index) => [
              each.family !== systems[index - 1]?.family && h("h3", { class: "caption" }, each.family),
              button([each.name, each.id === view.system && " ✓"], () => show(each.id), {
                title: each.summary,
                "aria-current": each.id === shown,
              }),
            ]),
          ),
          h(
            "div",
            { class: "gm-stack", tabindex: 0 },
            system && about(system, view),
            h("details", {}, h("summary", {}, "Options for every system"), options(catalog.options, view)),
          ),
        ),
    ];
  });
  attempt(async () => (catalog = await fetchFrom("catalog"))).then(() =>
    document.querySelector('.gm-systems [aria-current="true"]')?.scrollIntoView({ block: "center" }),
  );
}
