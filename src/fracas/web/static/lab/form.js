// The Lab's form: a tab for each task, and below them how the bots play.

import { button, input, menu, submit } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { sourceOf } from "./choices.js";

/**
 * @import {Choices, Leg, Task} from "./choices.js"
 * @typedef {object} Desk
 * @property {Choices} chosen
 * @property {(changes: Partial<Choices>) => void} choose
 * @property {boolean} noneTicked Whether that has just stopped a run.
 * @property {Server.Shelves} shelves
 * @property {Server.SystemDescription[]} systems
 */

/** @type {Record<Task, {tab: string, verb: string, part: (desk: Desk) => Child}>} */
const TASKS = {
  compare: { tab: "Verdict", verb: "Compare", part: toCompare },
  balance: { tab: "Balance", verb: "Find changes", part: toBalance },
  day: { tab: "A day", verb: "Play the day", part: aDay },
};
const RISKS = { all_pcs_drop: "all drop", any_pc_drops: "a PC drops", any_pc_dies: "a PC dies" };
const RESTS = { none: "with no rest", short: "after a short rest", long: "after a long rest" };
const TACTICS = { random: "any enemy", focus: "the weakest" };
const SPENDING = { "": "the usual", all: "all they have", half: "half", none: "nothing" };

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
const field = (text, control) => h("label", { class: "field", key: text }, h("span", {}, text), control);

/** @param {...Child} fields */
const pair = (...fields) => h("div", { class: "lab-pair" }, fields);

/**
 * The props of a box or menu that holds one of the choices.
 * @param {Desk} desk
 * @param {keyof Choices} name
 */
const bound = ({ chosen, choose }, name) => ({
  name,
  value: String(chosen[name]),
  /** @param {On<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>} event */
  oninput: (event) => choose({ [name]: event.currentTarget.value }),
});

/**
 * @param {Server.Shelves} shelves
 * @returns {[label: string, sources: [source: string, name: string][]][]}
 */
export const shelved = ({ encounters, examples, fights }) => [
  ["Prepared", encounters.map(({ name }) => [sourceOf({ encounter: name }), name])],
  ["Examples", examples.map(({ name }) => [sourceOf({ encounter: name }), name])],
  ["Fights, as they stand", fights.map(({ name }) => [sourceOf({ fight: name }), name])],
];

/**
 * @param {Desk} desk
 * @param {Props<HTMLSelectElement>} props
 */
const sourceMenu = ({ shelves }, props) =>
  h(
    "select",
    { ...props, required: true },
    shelved(shelves).map(
      ([label, sources]) =>
        sources.length > 0 &&
        h(
          "optgroup",
          { label },
          sources.map(([value, name]) => h("option", { value }, name)),
        ),
    ),
  );

/** @param {Desk} desk */
function systemMenu(desk) {
  const ids = new Set([...desk.systems.map(({ id }) => id), desk.chosen.system].filter(Boolean));
  return field("System", menu(bound(desk, "system"), [["", "its own"], ...ids]));
}

/** @param {Desk} desk */
function toCompare(desk) {
  const { chosen, choose, systems } = desk;
  const { ticked, own } = chosen;
  const ids = systems.map(({ id }) => id);
  /**
   * @param {string} text
   * @param {string} title
   * @param {boolean} checked
   * @param {() => void} onchange
   */
  const box = (text, title, checked, onchange) =>
    h("label", { title }, h("input", { type: "checkbox", checked, onchange }), text);
  /** @param {string} id */
  const toggle = (id) => choose({ ticked: ids.filter((each) => ticked.includes(each) !== (each === id)) });
  return [
    field(
      "Variants, one to a line",
      h("textarea", { ...bound(desk, "vary"), rows: 2, placeholder: "remove Goblin 5" }),
    ),
    h(
      "div",
      { class: "lab-row" },
      h("b", {}, "Systems"),
      button("All", () => choose({ own: true, ticked: ids }), { class: "apart" }),
      button("None", () => choose({ own: false, ticked: [] })),
    ),
    h(
      "div",
      { class: "lab-systems", role: "group", "aria-label": "Systems", "aria-describedby": "ticked" },
      box("its own", "The verdict is under the first that is ticked", own, () => choose({ own: !own })),
      systems.map(({ id, family, summary }, index) => [
        family !== systems[index - 1]?.family && h("p", { class: "caption" }, family),
        box(id, summary, ticked.includes(id), () => toggle(id)),
      ]),
    ),
    desk.noneTicked && h("p", { key: "none", class: "refusal", role: "alert" }, "Tick a system to play it under."),
    // Most of the ticks are scrolled out of sight.
    h(
      "p",
      { class: "quiet lab-ticked", id: "ticked" },
      own && "Its own",
      own && ticked.length > 0 && ", and ",
      (!own || ticked.length > 0) && `${ticked.length} ticked`,
      ticked.length > 0 && ticked.length <= 8 && `: ${ticked.join(", ")}`,
    ),
    field("More, with options", input("more", { ...bound(desk, "more"), placeholder: "individual:reroll=round, …" })),
  ];
}

/** @param {Desk} desk */
function toBalance(desk) {
  const risk = { ...bound(desk, "risk"), type: "number", min: 0.1, max: 99.9, step: "any", required: true };
  return [
    pair(
      field("The chance that", menu(bound(desk, "measure"), Object.entries(RISKS))),
      field("should be, in %", input("risk", risk)),
    ),
    systemMenu(desk),
  ];
}

/** @param {Desk} desk */
function aDay(desk) {
  const { later, source } = desk.chosen;
  /**
   * @param {number} at
   * @param {Leg[]} legs
   */
  const put = (at, ...legs) => desk.choose({ later: [...later.slice(0, at), ...legs, ...later.slice(at + 1)] });
  const addAnother = () => put(later.length, { source: later[later.length - 1]?.source ?? source, rest: "none" });
  /** @param {number} at */
  function remove(at) {
    put(at);
    // Any other row's button stays, and stands for the next.
    if (at === later.length - 1) find("#add-leg")?.focus();
  }
  /**
   * @param {number} at
   * @param {keyof Leg} part
   * @param {string} label
   */
  const props = (at, part, label) => ({
    value: later[at][part],
    "aria-label": `${label} ${at + 2}`,
    /** @param {On<HTMLSelectElement>} event */
    oninput: (event) => put(at, { ...later[at], [part]: event.currentTarget.value }),
  });
  return [
    later.map((_, at) =>
      h(
        "div",
        { class: "lab-leg", key: `leg ${at}` },
        h("span", { class: "quiet" }, "Then"),
        menu(props(at, "rest", "Rest before number"), Object.entries(RESTS)),
        button("×", () => remove(at), { "aria-label": `Remove number ${at + 2}` }),
        sourceMenu(desk, props(at, "source", "Number")),
      ),
    ),
    button("Add another", addAnother, { id: "add-leg" }),
    systemMenu(desk),
  ];
}

/**
 * @param {Desk} desk
 * @param {() => void} start
 * @param {() => void} onchange
 */
export function labForm(desk, start, onchange) {
  const { task } = desk.chosen;
  /** @param {OnForm} event */
  const onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  const count = { ...bound(desk, "count"), type: "number", min: 1, placeholder: "to suit" };
  return h(
    "form",
    { class: "panel lab-form", onsubmit, onchange, onclick: onchange },
    h(
      "div",
      { class: "lab-tabs" },
      Object.entries(TASKS).map(([name, { tab }]) =>
        button(tab, () => desk.choose({ task: /** @type {Task} */ (name) }), { "aria-pressed": name === task }),
      ),
    ),
    field(task === "day" ? "First encounter, with the party" : "Encounter", sourceMenu(desk, bound(desk, "source"))),
    h("div", { class: "lab-task", key: task }, TASKS[task].part(desk)),
    pair(
      field("Bots attack", menu(bound(desk, "tactic"), Object.entries(TACTICS))),
      field("Of slots, spend", menu(bound(desk, "spend"), Object.entries(SPENDING))),
      field(task === "day" ? "Days" : "Fights", input("count", count)),
      field("Seed", input("seed", { ...bound(desk, "seed"), type: "number", min: 0, required: true })),
    ),
    h("div", { class: "lab-go" }, submit(TASKS[task].verb)),
  );
}
