// The parts of a system that come in any number: a die's faces, options, and tables of words.

import { die } from "../components/dice.js";
import { icon } from "../components/icons.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { choices, focusOn, iconButton } from "./boxes.js";
import { FACE, formula, KEYS, line, list, number } from "./keys.js";
import { keysOf, leavesOf, listOf, nameOf, withValue } from "./tables.js";

/**
 * @import {Boxes} from "./boxes.js"
 * @import {Path} from "./tables.js"
 */

const PROSE = ["name", "summary", "rule", "credit", "rulings", "gives_away", "family"];

/**
 * @param {string} label
 * @param {Child} title
 * @param {Child} buttons
 * @param {...Child} content
 */
const item = (label, title, buttons, ...content) =>
  h(
    "div",
    { key: label, class: "item stack", role: "group", "aria-label": label },
    h("div", { class: "heading" }, h("b", {}, title), h("div", {}, buttons)),
    content,
  );

/**
 * Take a key out of its table, and the table too if that was its last.
 * @param {Boxes} boxes
 * @param {Path} path
 * @param {number} [keep] How much of the path stays whatever happens.
 */
function drop({ work }, path, keep = path.length - 2) {
  let gone = path;
  while (gone.length > keep + 1 && keysOf(work.get(gone.slice(0, -1))).length === 1) gone = gone.slice(0, -1);
  work.put(gone, undefined);
}

/**
 * A face of the die, or one answer to the choice that a face puts.
 * @param {Boxes} boxes
 * @param {Path} path
 * @returns {Child}
 */
function face(boxes, path) {
  const { work } = boxes;
  /** @param {string} key */
  const box = (key) => boxes.box([...path, key], FACE[key], work.defaults.face[key]);
  const answers = [...path, "choices"];
  const rare = ["effect", "effects", "later_if", "morale"];
  /** @param {string} name */
  const answer = (name) =>
    item(
      `Choice ${name}`,
      `Choice: ${name}`,
      iconButton("remove", `Remove the choice ${name}`, () => drop(boxes, [...answers, name])),
      face(boxes, [...answers, name]),
    );
  return [
    box("text"),
    h("div", { class: "boxes narrow" }, ["first", "ask", "damage", "to"].map(box)),
    boxes.folded("More that it does", path, () => h("div", { class: "boxes" }, rare.map(box))),
    boxes.mistakeIn(path),
    keysOf(work.get(answers)).map(answer),
    Boolean(work.get([...path, "ask"])) &&
      boxes.adder(answers, "A choice to offer, if there are set ones", "Add choice", () => ({ text: "" })),
  ];
}

/** @param {Boxes} boxes */
export function faces(boxes) {
  const [{ work }, path] = [boxes, ["die", "faces"]];
  const all = listOf(work.get(path));
  /** @param {number} upper */
  const swap = (upper) => work.put(path, [...all.slice(0, upper), all[upper + 1], all[upper], ...all.slice(upper + 2)]);
  const add = () => {
    work.put([...path, all.length], { text: "" });
    focusOn([...path, all.length]);
  };
  return [
    all.map((_, index) =>
      item(
        `Face ${index + 1}`,
        [die(all.length, index + 1), ` Face ${index + 1}`],
        [
          iconButton("up", `Move face ${index + 1} up`, () => swap(index - 1), index === 0),
          iconButton("down", `Move face ${index + 1} down`, () => swap(index), index === all.length - 1),
          iconButton("remove", `Remove face ${index + 1}`, () => work.put([...path, index], undefined)),
        ],
        face(boxes, [...path, index]),
      ),
    ),
    boxes.mistakeIn(path),
    h("div", { key: "add" }, button([icon("add"), "Add a face"], add)),
  ];
}

/**
 * What one value of an option changes.
 * @param {Boxes} boxes
 * @param {Path} path
 * @param {string} value
 * @param {string[]} offered The keys that it could change.
 */
function changesOf(boxes, path, value, offered) {
  const [{ work }, sets] = [boxes, [...path, "sets", value]];
  const changed = leavesOf(work.get(sets)).filter((leaf) => keysOf(KEYS).includes(nameOf(leaf)));
  const more = offered.filter((key) => !changed.some((leaf) => nameOf(leaf) === key));
  /** @param {On<HTMLSelectElement>} event */
  const add = ({ currentTarget }) => {
    const leaf = currentTarget.value.split(".");
    currentTarget.value = "";
    work.put([...sets, ...leaf], work.get(leaf) ?? boxes.usual(leaf) ?? "");
  };
  return h(
    "div",
    { key: value, class: "stack sets", role: "group", "aria-label": `With ${value}` },
    h(
      "div",
      { class: "row" },
      h("span", {}, "With ", h("b", {}, value)),
      h(
        "select",
        { "aria-label": `Something that ${value} changes`, onchange: add },
        h("option", { value: "" }, "Also change…"),
        more.map((key) => h("option", { key, value: key }, KEYS[key].label)),
      ),
    ),
    boxes.mistakeIn(sets),
    changed.map((leaf) =>
      h(
        "div",
        { key: nameOf(leaf), class: "removable" },
        boxes.box([...sets, ...leaf], KEYS[nameOf(leaf)], undefined, true),
        iconButton("remove", `Leave as it is: ${KEYS[nameOf(leaf)].label}`, () =>
          drop(boxes, [...sets, ...leaf], path.length),
        ),
      ),
    ),
  );
}

/**
 * @param {Boxes} boxes
 * @param {string} name
 * @param {string[]} offered
 */
function option(boxes, name, offered) {
  const [{ work }, path] = [boxes, ["options", name]];
  const isList = work.get([...path, "values"]) !== undefined;
  const values = listOf(work.get([...path, "values"])).map(String);
  /** @param {string} kind */
  const turnInto = (kind) => {
    const help = work.get([...path, "help"]);
    work.put(path, withValue(kind === "list" ? { values: ["usual", "other"] } : { number: 0 }, ["help"], help));
  };
  const kinds = { number: "A number", list: "One of a list" };
  const changing = [...new Set([...values, ...keysOf(work.get([...path, "sets"]))])];
  return item(
    `Option ${name}`,
    [name, h("small", { class: "quiet" }, `Write $${name} in a formula for its value.`)],
    iconButton("remove", `Remove the option ${name}`, () => drop(boxes, path)),
    boxes.box([...path, "help"], line("What it is for"), ""),
    h(
      "div",
      { class: "boxes" },
      h("label", { class: "field" }, h("b", {}, "It takes"), choices({}, kinds, isList ? "list" : "number", turnInto)),
      isList
        ? boxes.box([...path, "values"], list("Its values", "The default first, with commas between."), [], true)
        : boxes.box([...path, "number"], number("Its default"), "", true),
    ),
    boxes.mistakeIn(path),
    isList &&
      boxes.folded("What each value changes", path, () =>
        changing.map((value) => changesOf(boxes, path, value, offered)),
      ),
  );
}

/** @param {Boxes} boxes Which has drawn the rest of the form, so that an option can change any key in that. */
export function options(boxes) {
  const offered = keysOf(KEYS).filter((key) => boxes.placed.has(key) && !PROSE.includes(key));
  /** @param {string} words */
  const spelled = (words) => words.toLowerCase().replace(/[\s-]+/g, "_");
  return [
    keysOf(boxes.work.get(["options"])).map((name) => option(boxes, name, offered)),
    boxes.mistakeIn(["options"]),
    boxes.adder(["options"], "Name of a new option", "Add option", () => ({ number: 0 }), spelled),
  ];
}

/** @param {Boxes} boxes */
export function wordTables(boxes) {
  const { work } = boxes;
  /** @param {string} stat */
  const table = (stat) => {
    const path = ["tables", stat];
    return item(
      `By ${stat}`,
      `By ${stat}`,
      iconButton("remove", `Remove the table for ${stat}`, () => drop(boxes, path)),
      keysOf(work.get(path)).map((word) =>
        h(
          "div",
          { key: word, class: "removable" },
          boxes.box([...path, word], formula(word), "", true),
          iconButton("remove", `Remove ${word}`, () => work.put([...path, word], undefined)),
        ),
      ),
      boxes.mistakeIn(path),
      boxes.adder(path, `Another ${stat}`, "Add", () => "0"),
    );
  };
  const missing = work.format.word_stats.filter((stat) => work.get(["tables", stat]) === undefined);
  return [
    keysOf(work.get(["tables"])).map(table),
    h(
      "div",
      { key: "add", class: "row" },
      missing.map((stat) => button([icon("add"), `By ${stat}`], () => work.put(["tables", stat], { other: "0" }))),
    ),
  ];
}
