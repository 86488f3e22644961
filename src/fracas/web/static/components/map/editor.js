// The GM's toolbar on the map. Each tool is a small form that writes a command.

import { control, fields, submitter } from "../../shared/controls.js";
import { find, h, isWithin } from "../../shared/dom.js";
import { last } from "../../shared/lists.js";
import { quote } from "../../shared/server.js";
import { sure } from "../../shared/sure.js";
import { joined } from "../../shared/words.js";
import { icon } from "../icons.js";
import { arranging } from "./arranging.js";

/**
 * @typedef {object} Tool
 * @property {string} icon
 * @property {() => boolean} [ready] whether it can be used; most need only a zone
 * @property {() => Child} fields
 * @property {(values: Values, verb?: string) => string} line
 */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
const field = (label, control) => h("label", { key: label }, h("span", {}, label), control);
/**
 * @param {string} label
 * @param {string} name
 * @param {Props<HTMLInputElement>} [props]
 */
const text = (label, name, props = {}) => field(label, h("input", { name, size: 10, autocomplete: "off", ...props }));
/**
 * @param {string} label
 * @param {string} name
 */
const tick = (label, name) => h("label", { key: label }, h("input", { type: "checkbox", name }), label);
/**
 * @param {string} label
 * @param {string} [verb]
 */
const submit = (label, verb) => h("button", { key: label, "data-verb": verb, class: verb ? null : "primary" }, label);
const amountBox = () => find('.map-form [name="amount"]');

/**
 * @param {string} label
 * @param {string} name
 * @param {string[]} choices
 * @param {Props<HTMLSelectElement>} [props]
 */
function menu(label, name, choices, props = {}) {
  /** @param {string} choice */
  const option = (choice) => h("option", { key: choice, value: choice }, choice || "nothing");
  return field(label, h("select", { name, "aria-label": label, ...props }, choices.map(option)));
}

/**
 * @param {ZoneMap.Live} live
 * @returns {ZoneMap.Editor}
 */
export function attach(live) {
  /** @type {string | null} */
  let open = null;
  let centre = "";
  let sending = false;
  /** @type {Values} The ends of the border that its form shows. */
  let ends = {};
  const arranger = arranging(live);

  const zones = () => live.view.zones.map((zone) => zone.name);
  const fixtures = () => live.view.zones.flatMap((zone) => zone.fixtures);
  const spots = () => [...zones(), ...fixtures().map((fixture) => fixture.name)];
  const centres = () => [...spots(), ...live.view.zones.flatMap((zone) => zone.who)];
  const aimedAt = () => (centres().includes(centre) ? centre : zones()[0]);
  const selected = () => live.options.selected;
  const aiming = () => open === "Area";

  /** @param {string} name */
  function aim(name) {
    centre = name;
    live.redraw();
  }

  /**
   * The damage comes next, and with the focus on the map its keys would be shortcuts.
   * @param {string} name
   */
  function point(name) {
    aim(name);
    amountBox()?.focus();
  }

  function caught() {
    if (!aiming() || !zones().length) return [];
    /** @param {{name: string}} each */
    const named = (each) => each.name === aimedAt();
    const spot = live.view.zones.find(named) ?? fixtures().find(named);
    if (spot) return spot.who;
    const who = sure(live.view.combatants.find(named));
    return [...new Set([who.name, ...who.engaged, ...who.beside])];
  }

  function borderFields() {
    const from = zones().includes(ends.from) ? ends.from : zones()[0];
    const { exits } = sure(live.view.zones.find((zone) => zone.name === from));
    const others = zones().filter((name) => name !== from);
    const to = others.includes(ends.to) ? ends.to : (exits[0]?.to ?? others[0]);
    const border = exits.find((exit) => exit.to === to);
    /** @param {On<HTMLSelectElement>} event */
    const onchange = ({ currentTarget }) => {
      ends = { ...ends, from, [currentTarget.name]: currentTarget.value };
      live.redraw();
    };
    // Another border gets new menus, so that nothing picked for the last one stays in them.
    const key = JSON.stringify([from, to, border]);
    return [
      menu("From", "from", zones(), { value: from, onchange }),
      menu("To", "to", others, { key: from, value: to, onchange }),
      menu("Moving", "move", ["open", "difficult", "blocked"], { key, value: border?.move ?? "open" }),
      menu("Sight", "sight", ["clear", "cover", "blocked"], { key, value: border?.sight ?? "clear" }),
      submit("Set"),
      border ? submit("Remove", "none") : h("span", { class: "quiet" }, "They have no border yet."),
    ];
  }

  /** @type {Record<string, Tool>} */
  const tools = {
    "Add zone": {
      icon: "add",
      ready: () => true,
      fields: () => [
        text("Name", "name", { required: true }),
        zones().length > 0 && menu("Next to", "next", ["", ...zones()], { value: last(zones()) }),
        tick("Hidden", "hidden"),
        submit("Add"),
      ],
      line: ({ name, next, hidden }) =>
        joined(["zone", quote(name), hidden && "hidden"]) + (next ? `\nborder ${quote(next)} ${quote(name)}` : ""),
    },
    Arrange: {
      icon: "map",
      fields: () => [
        h("span", { class: "map-hint" }, "Drag a zone, or its corner. Arrow keys move it, and with Shift resize it."),
        live.options.picture?.(),
        h("button", { key: "reset", disabled: !live.view.zones.some((zone) => zone.box) }, "Lay out afresh"),
      ],
      line: () => "arrange none",
    },
    Border: {
      icon: "swap",
      ready: () => zones().length > 1,
      fields: borderFields,
      line: ({ from, to, move, sight }, verb) =>
        joined(["border", quote(from), quote(to), verb ?? `move=${move} sight=${sight}`]),
    },
    Fixture: {
      icon: "fixture",
      fields: () => [
        text("Name", "name", { required: true }),
        menu("In", "zone", zones()),
        text("Effect", "effect"),
        tick("Cover", "cover"),
        tick("Difficult", "difficult"),
        tick("Hidden", "hidden"),
        submit("Add"),
      ],
      line: ({ name, zone, effect, ...ticked }) =>
        joined([
          "fixture",
          quote(name),
          "in",
          quote(zone),
          ...Object.keys(ticked),
          effect && `effect=${quote(effect)}`,
        ]),
    },
    "Hide or remove": {
      icon: "hide",
      fields: () => [
        menu("Zone or fixture", "spot", spots()),
        submit("Hide", "hide"),
        submit("Reveal", "reveal"),
        submit("Remove", "remove"),
      ],
      line: ({ spot }, verb) => `${verb} ${quote(spot)}`,
    },
    Rename: {
      icon: "edit",
      fields: () => [
        menu("Zone or fixture", "spot", spots()),
        text("New name", "name", { required: true }),
        submit("Save"),
      ],
      line: ({ spot, name }) => `rename ${quote(spot)} ${quote(name)}`,
    },
    Place: {
      icon: "zone",
      ready: () => zones().length > 0 && selected().length > 0,
      fields: () => [menu(`Put ${selected().join(", ")} in`, "zone", zones()), submit("Put there")],
      line: ({ zone }) =>
        selected()
          .map((name) => `place ${quote(name)} ${quote(zone)}`)
          .join("\n"),
    },
    Area: {
      icon: "area",
      fields: () => [
        menu("Centre", "centre", centres(), { value: aimedAt(), onchange: (event) => aim(event.currentTarget.value) }),
        text("Damage", "amount", { required: true, size: 22, placeholder: "8d6 fire save dex 15 half" }),
        submit("Hit them"),
        h("p", { role: "status" }, `Hits ${caught().join(", ") || "nobody"}. Click the map to aim.`),
      ],
      line: ({ amount }) => `area ${quote(aimedAt())} ${amount}`,
    },
  };
  /** @param {string} name */
  const ready = (name) => tools[name].ready?.() ?? zones().length > 0;

  /** @param {string | null} name */
  function show(name) {
    const closing = find('.map-tools [aria-expanded="true"]');
    open = name;
    live.redraw();
    if (name) (find(".map-grip") ?? amountBox() ?? find(".map-form :is(input, select)"))?.focus();
    else closing?.focus();
  }

  addEventListener("keydown", (event) => event.key === "Escape" && open && !isWithin(event, "dialog") && show(null));

  /** @param {OnForm} event */
  async function onsubmit(event) {
    event.preventDefault();
    const line = tools[sure(open)].line(fields(event.currentTarget), submitter(event)?.dataset.verb);
    // A map is drawn many strokes at a time, so those forms stay open, with the name ready to be typed over.
    if (event.currentTarget.elements.namedItem("name")) control(event.currentTarget, "name").select();
    const tool = open;
    if (tool !== "Area" && tool !== "Place") return live.options.onCommand?.(line);
    // These close once they have worked, so that a slip can be corrected. Until then a second Enter must not repeat it.
    if (sending) return;
    sending = true;
    const done = await live.options.onCommand?.(line);
    sending = false;
    if (done !== false && open === tool) show(null);
  }

  function toolbar() {
    if (open && !ready(open)) open = null;
    const offered = zones().length ? Object.keys(tools) : ["Add zone"];
    /** @param {string} name */
    const button = (name) =>
      h(
        "button",
        {
          type: "button",
          key: name,
          disabled: !ready(name),
          "aria-expanded": open === name,
          onclick: () => show(open === name ? null : name),
        },
        icon(tools[name].icon),
        " ",
        name,
      );
    return h(
      "div",
      { class: "map-editor", key: "editor" },
      h(
        "div",
        { class: "map-tools", role: "group", "aria-label": "Map tools" },
        offered.map(button),
        !zones().length && h("span", { class: "quiet" }, "With no map, everyone can reach everyone."),
      ),
      open && h("form", { class: "map-form", key: open, "aria-label": open, onsubmit }, tools[open].fields()),
    );
  }

  return { toolbar, caught, aiming, point, arranger: () => (open === "Arrange" && ready(open) ? arranger : undefined) };
}
