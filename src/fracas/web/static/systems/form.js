// The form, along the axes of initiative: what decides, who rolls, how ties fall, when it is redone, and the rest.

import { icon } from "../components/icons.js";
import { field } from "../preparing/field.js";
import { addressOf } from "../preparing/frame.js";
import { input } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { Boxes } from "./boxes.js";
import { choice, KEYS, MECHANISMS } from "./keys.js";
import { faces, options, wordTables } from "./parts.js";
import { at, keysOf, leavesOf, listOf, withValue } from "./tables.js";

/**
 * @import {Path} from "./tables.js"
 * @import {Work} from "./work.js"
 */

const SURPRISE_TEST = { roll: "d20", at_most: "dex", passed: "0", failed: "5" };

/** @type {Map<string, [Path, unknown][]>} What a mechanism or a part had when it was switched off, to have again. */
const setAside = new Map();

/**
 * @param {string} title
 * @param {string} about
 * @param {...Child} content
 */
const section = (title, about, ...content) =>
  h(
    "section",
    { key: title, class: "panel padded stack", "aria-label": title },
    h("div", {}, h("h2", { class: "title" }, title), about && h("p", { class: "quiet" }, about)),
    content,
  );

/** @param {string} table */
const keysIn = (table) => keysOf(KEYS).filter((key) => key.startsWith(`${table}.`));

/** @param {Work} work */
const mechanismOf = (work) => String(work.get(["mechanism"]) ?? work.defaults[""].mechanism);

/**
 * The tables without those keys, or the options that set them.
 * @param {unknown} tables
 * @param {string} name To set them aside under.
 * @param {string[]} keys
 * @param {Path[]} [also]
 */
function without(tables, name, keys, also = []) {
  /** @param {string} option */
  const setsOne = (option) => leavesOf(at(tables, ["options", option, "sets"])).some(([, key]) => keys.includes(key));
  const bound = keysOf(at(tables, ["options"])).filter(setsOne);
  const paths = [...keys.map((key) => [key]), ...bound.map((option) => ["options", option]), ...also];
  const had = paths.filter((path) => at(tables, path) !== undefined);
  setAside.set(
    name,
    had.map((path) => [path, at(tables, path)]),
  );
  const rest = had.reduce((left, path) => withValue(left, path, undefined), tables);
  return keysOf(at(rest, ["options"])).length > 0 ? rest : withValue(rest, ["options"], undefined);
}

/**
 * @param {unknown} tables
 * @param {string} name
 * @param {[Path, unknown][]} otherwise If nothing was set aside.
 */
const restored = (tables, name, otherwise) =>
  (setAside.get(name) ?? otherwise).reduce((all, [path, value]) => withValue(all, path, value), tables);

/**
 * @param {Work} work
 * @param {string} next
 */
function switchTo(work, next) {
  const old = mechanismOf(work);
  const tested = work.get(["surprise"]) === "test" ? [["surprise"]] : [];
  const rest = without(work.tables, old, work.format.mechanism_keys[old] ?? [], tested);
  const isUsual = next === work.defaults[""].mechanism;
  const named = withValue(rest, ["mechanism"], isUsual ? undefined : next);
  work.reshape(restored(named, next, [[[next], isUsual ? "d20 + init" : MECHANISMS[next].starter]]));
}

/** @param {Boxes} boxes */
function mechanisms(boxes) {
  const { work } = boxes;
  const radios = Object.entries(MECHANISMS).map(([key, { name, about, drawing, tone }]) =>
    h(
      "label",
      { "data-tone": tone, "data-chosen": key === mechanismOf(work) },
      h("input", {
        type: "radio",
        name: "mechanism",
        checked: key === mechanismOf(work),
        onchange: () => switchTo(work, key),
      }),
      icon(drawing),
      h("span", {}, h("b", {}, name), h("small", {}, about)),
    ),
  );
  return [
    h("div", { class: "mechanisms", role: "radiogroup", "aria-label": "What decides" }, radios),
    boxes.mistakeIn(["mechanism"]),
  ];
}

/** @param {Boxes} boxes */
function naming(boxes) {
  const { work } = boxes;
  const [inFile, parent] = [work.get(["id"]), work.get(["extends"])];
  boxes.placed.add("id");
  if (parent && work.readable) boxes.placed.add("extends");
  /** @param {On<HTMLInputElement>} event */
  const oninput = ({ currentTarget: { value } }) =>
    work.type(() => (inFile === undefined ? work.rename(value) : work.put(["id"], value)));
  const id = { value: inFile ?? work.draft.value.id, placeholder: work.tried?.id, readonly: !work.isNew, oninput };
  const hint = work.isNew ? "For menus and commands." : "For another, make a copy.";
  return section(
    "What it is called",
    "",
    h(
      "div",
      { class: "boxes" },
      boxes.box(["name"], KEYS.name, "", true),
      field(
        "id",
        "Short name",
        work.mistakes,
        (props) => input("id", { ...props, ...id, autocapitalize: "off" }),
        hint,
      ),
      h("div", { "data-wide": true }, boxes.box(["summary"], KEYS.summary, "")),
    ),
    typeof parent === "string" &&
      h(
        "p",
        { class: "quiet" },
        "It starts from ",
        h("a", { href: addressOf("systems", { show: parent.toLowerCase() }), target: "_blank" }, parent),
        ", so its file has only what you change.",
      ),
  );
}

/** @param {Boxes} boxes */
function stats({ work }) {
  const read = work.tried?.stats ?? [];
  const slips = read.filter(({ meant }) => meant);
  const named = read.map(({ name, if_missing }) => `${name} (if not given: ${if_missing})`);
  return [
    read.length > 0 && h("p", { key: "stats", class: "quiet" }, `It reads ${named.join(", ")}.`),
    slips.map(({ name, meant }) =>
      h(
        "p",
        { class: "toned", "data-tone": "warn" },
        `“${name}” is taken for a stat of your own. Did you mean ${meant}?`,
      ),
    ),
  ];
}

/** @param {Boxes} boxes */
function deciding(boxes) {
  const mechanism = mechanismOf(boxes.work);
  if (mechanism !== "score") {
    const own = keysOf(MECHANISMS).includes(mechanism) && [
      boxes.keys(...keysIn(mechanism)),
      boxes.mistakeIn([mechanism]),
    ];
    return section("What decides", "", mechanisms(boxes), own, stats(boxes));
  }
  const ties = listOf(boxes.work.get(["ties"]));
  const rollsOff = ties.includes("rolloff") || ["rolloff", "close"].some((key) => boxes.work.get([key]) !== undefined);
  return [
    section(
      "What decides",
      "",
      mechanisms(boxes),
      boxes.keys("who", "order", "score"),
      stats(boxes),
      boxes.folded("The foes do it differently", [], () => boxes.keys("foes.who", "foes.score")),
      boxes.folded("More than one turn a round", [], () => boxes.keys("turns", "turn_score", "in_passes")),
      boxes.folded("Other twists", [], () => boxes.keys("later_if", "bearer", "score_name", "clockwise")),
    ),
    section("How ties fall", "", boxes.keys("ties", ...(rollsOff ? ["rolloff", "close"] : []))),
  ];
}

/** @param {Boxes} boxes */
function redoing(boxes) {
  const { work } = boxes;
  const mechanism = mechanismOf(work);
  const { test, ...untested } = KEYS.surprise.choices ?? {};
  const surprise = choice(KEYS.surprise.label, mechanism === "score" ? { ...untested, test } : untested);
  const isTested = work.get(["surprise_test"]) !== undefined;
  // After the menu's own handler.
  const onchange = () => {
    const wanted = work.get(["surprise"]) === "test";
    if (wanted === (work.get(["surprise_test"]) !== undefined)) return;
    toggle(work, "surprise_test", wanted, SURPRISE_TEST);
    work.earlier.pop(); // the two are one step of undo
  };
  return section(
    "When it is redone",
    "",
    h(
      "div",
      { class: "boxes" },
      work.format.drawn.includes(mechanism)
        ? h("p", { class: "quiet" }, "Turns are found one at a time, so every round is new.")
        : boxes.box(["reroll"], KEYS.reroll, boxes.usual(["reroll"])),
      h("div", { key: "surprise", onchange }, boxes.box(["surprise"], surprise, boxes.usual(["surprise"]))),
    ),
    isTested && boxes.keys(...keysIn("surprise_test")),
    boxes.keys("group_alike", "delay_moves", "count_hidden"),
  );
}

/**
 * @param {Work} work
 * @param {string} table
 * @param {boolean} on
 * @param {object} starter
 */
function toggle(work, table, on, starter) {
  work.reshape(on ? restored(work.tables, table, [[[table], starter]]) : without(work.tables, table, [table]));
}

/**
 * A part that a system may have or not.
 * @param {Boxes} boxes
 * @param {string} table
 * @param {string} title
 * @param {string} label
 * @param {object} starter
 * @param {() => Child} [more]
 */
function optional(boxes, table, title, label, starter, more = () => null) {
  const on = boxes.work.get([table]) !== undefined;
  const tick = boxes.tick([table], label, on, (wanted) => toggle(boxes.work, table, wanted, starter));
  return section(title, "", tick, on && [boxes.keys(...keysIn(table)), more()]);
}

/**
 * `placed` has the name of each key that the form has a control for.
 * @param {Work} work
 */
export function systemForm(work) {
  const boxes = new Boxes(work);
  const games = choice("The game that it comes from", { "": "None", ...work.format.rule_sets });
  const main = [
    naming(boxes),
    deciding(boxes),
    redoing(boxes),
    optional(boxes, "die", "A die for the round", "Roll a die each round", { faces: [{ text: "" }] }, () =>
      faces(boxes),
    ),
    optional(boxes, "declare", "Declarations", "Everyone gives an order before the round", {}),
    optional(boxes, "object", "Something to hold", "There is an object, and formulas know who holds it", {
      name: "token",
    }),
  ];
  const rest = section(
    "The rest",
    "",
    boxes.folded("What a turn holds", [], () =>
      boxes.keys("phases", "actions", "swings", "weapon_damage", "question_perks"),
    ),
    boxes.folded("Words as numbers", [], () => [
      h("p", { class: "quiet" }, "Give each class, pace or size a number or dice. “other” is for any not listed."),
      wordTables(boxes),
    ]),
    boxes.folded("Write it up", [], () => [
      boxes.keys("rule", "rulings", "credit", "gives_away", "family"),
      boxes.box(["own_rules"], games, ""),
    ]),
  );
  const choosable = section(
    "Options",
    "What you can change for one fight, without editing the system.",
    options(boxes),
  );
  return { sections: [main, choosable, rest], placed: boxes.placed };
}
