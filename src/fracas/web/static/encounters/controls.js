// Boxes, menus and ticks, each of which changes one key of a part of the outline.

import { icon } from "../components/icons.js";
import { field } from "../preparing/field.js";
import { button, input, menu } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { changed, heard, mistakes, outline, typed } from "./work.js";

/**
 * @param {object} part
 * @param {string} key
 */
const nameOf = (part, key) => ("id" in part ? `${part.id}.${key}` : key);

/**
 * @template {object} Part
 * @param {Part} part
 * @param {keyof Part & string} key
 * @returns {Props<HTMLInputElement>}
 */
export const bound = (part, key) => ({
  value: String(part[key]),
  oninput: ({ currentTarget }) => {
    Reflect.set(part, key, currentTarget.value);
    typed();
  },
});

/**
 * @template {object} Part
 * @param {Part} part
 * @param {keyof Part & string} key
 * @param {string} label
 * @param {Props<HTMLInputElement>} [more]
 * @param {Child} [hint]
 */
export const box = (part, key, label, more = {}, hint = "") =>
  field(nameOf(part, key), label, mistakes(), (props) => input(key, { ...props, ...more, ...bound(part, key) }), hint);

/**
 * What it holds is always among the choices, since a file may say what no menu offers.
 * @template {object} Part
 * @param {Part} part
 * @param {keyof Part & string} key
 * @param {string} label
 * @param {[string, string][]} choices
 * @param {Child} [hint]
 */
export function choice(part, key, label, choices, hint = "") {
  const value = String(part[key]);
  /** @type {Choice[]} */
  const all = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
  /** @param {On<HTMLSelectElement>} event */
  const onchange = ({ currentTarget }) => {
    Reflect.set(part, key, currentTarget.value);
    changed();
  };
  return field(nameOf(part, key), label, mistakes(), (props) => menu({ ...props, value, onchange }, all), hint);
}

/**
 * @template {object} Part
 * @param {Part} part
 * @param {keyof Part & string} key
 * @param {string} label
 */
export function tick(part, key, label) {
  /** @param {On<HTMLInputElement>} event */
  const onchange = ({ currentTarget }) => {
    Reflect.set(part, key, currentTarget.checked);
    changed();
  };
  return h(
    "label",
    { key, class: "tick" },
    h("input", { type: "checkbox", checked: Boolean(part[key]), onchange }),
    label,
  );
}

/** @returns {[string, string][]} */
export const zoneChoices = () => outline().zones.map(({ id, name }) => [id, name]);

/** @param {{id: string, zone: string}} part */
export const startsIn = (part) =>
  outline().zones.length > 0 && choice(part, "zone", "Zone", [["", "None"], ...zoneChoices()]);

/**
 * @template Part
 * @param {Part[]} parts
 * @param {Part} part
 * @param {string} name
 * @param {() => unknown} [first] What else goes with it. It may promise false, to keep the part.
 */
export function remover(parts, part, name, first = () => true) {
  /** @param {OnButton} event */
  async function remove({ currentTarget, detail: clicks }) {
    const section = currentTarget.closest("section");
    if ((await first()) === false || !parts.includes(part)) return;
    parts.splice(parts.indexOf(part), 1);
    changed();
    if (section) find(".adding button, .adding select", section)?.focus({ preventScroll: clicks > 0 });
  }
  return button(icon("close"), remove, { key: "remove", class: "plain remove", "aria-label": `Remove ${name}` });
}

/**
 * One part's controls, and under them whatever is wrong with it as a whole.
 * @param {{id: string}} part
 * @param {string} name
 * @param {...Child} controls
 */
export function line({ id }, name, ...controls) {
  const [mistake, remark] = [mistakes()[id], heard.rehearsal?.remarks[id]];
  return h(
    "li",
    { key: id, "data-id": id },
    h("div", { class: "line", role: "group", "aria-label": name }, controls),
    mistake && h("p", { class: "refusal", role: "alert", tabindex: "-1" }, mistake),
    !mistake && remark && h("p", { class: "aside toned", "data-tone": "warn" }, remark),
  );
}

/** @param {string} id */
export function focusOn(id) {
  const first = find(`[data-id="${id}"] :is(input, select)`);
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
}

/** For a button that is meant to be pressed several times running, which would be taken for a double click. */
export const countEachClick = () => dispatchEvent(new Event("input"));
