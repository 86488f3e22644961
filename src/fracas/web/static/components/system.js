// What the initiative system has on the table. Each part shows when the view has it, whatever the system is called.

import { form, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { cardOf } from "../shared/playing-cards.js";
import { quote } from "../shared/server.js";
import { colourOf, inRuns } from "../shared/words.js";
import { die } from "./dice.js";
import { icon } from "./icons.js";
import { thing } from "./things.js";
import { token } from "./token.js";

const MOST_DRAWN = 6;
/** @type {Record<string, string>} */
const COINS = { party: "party", foes: "attack", other: "time" };

/** @typedef {{view: Server.View, labels: Server.Label[], command?: (text: string) => unknown}} Strip */

/**
 * Only the GM's has `command`, and with it buttons.
 * @param {Shown} shown
 * @param {Strip["command"]} [command]
 */
export function systemPicture({ view, details }, command) {
  if (view.stage !== "running") return null;
  const strip = { view, labels: details.labels, command };
  const parts = [bands, bag, cards, ladder, roundDie, questions, holder, phases, orders]
    .map((draw) => draw(strip))
    .filter(Boolean);
  return parts.length
    ? h("div", { class: "system-picture", key: "system-picture", role: "group", "aria-label": view.props.name }, parts)
    : null;
}

/**
 * @param {string} kind
 * @param {...Child} children
 */
const part = (kind, ...children) => h("div", { class: `sys-part sys-${kind}`, key: kind }, children);
/** @param {string} text */
const caption = (text) => h("span", { class: "caption" }, text);
/** @param {string} at */
const when = (at) => ({ "data-when": at, "aria-current": at === "now" ? "step" : null });

/**
 * @param {Server.View} view
 * @param {string} name
 */
function sideOf(view, name) {
  const who = view.combatants.find((each) => each.name === name);
  if (who) return colourOf(who.side);
  return name === "henchmen" ? "party" : colourOf(name);
}

/**
 * @param {string} name
 * @returns {Choice}
 */
const byName = (name) => [quote(name), name];

/**
 * @param {string[]} everyone
 * @param {number} most
 */
function few(everyone, most) {
  const names = inRuns(everyone);
  return names.length > most ? `${names.slice(0, most - 1).join(", ")} +${names.length - most + 1}` : names.join(", ");
}

/**
 * @param {Server.View} view
 * @param {Server.StepView} step
 * @param {string} kind
 */
const stepProps = (view, step, kind) => ({
  class: kind,
  ...when(step.when),
  "data-side": sideOf(view, step.who[0]),
  title: step.who.join(", "),
});

/**
 * The tokens of the first few, overlapping.
 * @param {Server.View} view
 * @param {string[]} names
 * @param {number} most
 */
function faces(view, names, most) {
  const first = names.slice(0, most);
  const people = view.combatants.filter((who) => first.includes(who.name));
  return h(
    "span",
    { class: "sys-people" },
    people.map((who) => token(who, "tiny")),
  );
}

/** @param {Strip} strip */
function bands({ view }) {
  if (view.props.mechanism !== "test" || !view.steps.length) return null;
  /** @param {Server.StepView} step */
  const band = (step) =>
    h(
      "div",
      stepProps(view, step, "sys-band"),
      caption(step.label || "then"),
      faces(view, step.who, 4),
      h("span", {}, few(step.who, 6)),
    );
  return part("bands", view.steps.map(band));
}

/** @param {Strip} strip */
function bag({ view }) {
  if (view.props.mechanism !== "bag") return null;
  const left = Object.entries(view.props.bag);
  const inside = left.reduce((sum, [, count]) => sum + count, 0);
  /**
   * A token of the bag: someone's own, a side's, or the one that ends the round.
   * @param {string} name
   */
  const coin = (name) => {
    const who = view.combatants.find((each) => each.name === name);
    const side = sideOf(view, name);
    return who ? token(who, "small") : h("span", { class: "sys-coin", "data-side": side }, icon(COINS[side]));
  };
  const drawn = view.steps.filter((step) => step.when !== "ahead");
  // Each keeps its key, so that only the newest flies out of the bag.
  const out = drawn.map((step, at) => ({ step, key: `${view.round} ${at}` })).slice(-MOST_DRAWN);
  return part(
    "bag",
    h(
      "div",
      { class: "sys-sack", key: `sack ${view.round} ${drawn.length}` },
      thing("bag"),
      h("b", {}, inside, h("span", { class: "for-readers" }, " in the bag")),
    ),
    out.length > 0 &&
      h(
        "div",
        { class: "sys-drawn", key: "drawn" },
        caption(drawn.length > MOST_DRAWN ? `Last ${MOST_DRAWN} of ${drawn.length} drawn` : "Drawn"),
        out.map(({ step, key }) => {
          const name = step.label || few(step.who, 2);
          return h("span", { class: "sys-draw", key, ...when(step.when) }, coin(name), h("span", {}, name));
        }),
      ),
    h(
      "div",
      { class: "sys-left", key: "left" },
      caption("Still in the bag"),
      left.map(([name, count]) =>
        h("span", { class: "sys-token", key: name }, coin(name), name, h("b", {}, ` ×${count}`)),
      ),
    ),
  );
}

/** @param {Strip} strip */
function cards({ view, labels }) {
  if (view.props.mechanism !== "cards" || !view.steps.length) return null;
  /**
   * @param {Server.StepView} step
   * @param {number} at
   */
  const card = (step, at) => {
    const { face, suit, red } = cardOf(labels[at]);
    const props = { class: "sys-card", role: "img", "aria-label": step.label || "no card", "data-red": red };
    return h(
      "div",
      // A new card has a new key, and so is dealt afresh.
      {
        ...stepProps(view, step, "sys-hand"),
        key: `${step.label} ${step.who[0]}`,
        style: { "--nth": Math.min(at, 12) },
      },
      h("span", props, suit && h("span", { class: "sys-index" }, face, suit), h("b", {}, suit || face)),
      faces(view, step.who, 1),
      h("span", {}, few(step.who, 2)),
    );
  };
  return part("cards", h("span", { class: "sys-card sys-deck", key: "deck" }), view.steps.map(card));
}

/** @param {Strip} strip */
function ladder({ view, labels }) {
  const turns = view.steps.flatMap((step) => step.who);
  if (
    view.props.mechanism !== "score" ||
    new Set(turns).size === turns.length ||
    !labels.some((label) => label.has_number)
  )
    return null;
  return part(
    "ladder",
    view.steps.map((step) =>
      h(
        "div",
        stepProps(view, step, "sys-rung"),
        h("b", {}, step.label || "–"),
        faces(view, step.who, 1),
        h("span", {}, few(step.who, 2)),
      ),
    ),
  );
}

/** @param {Strip} strip */
function roundDie({ view }) {
  const { faces: sides, face } = view.props;
  if (!sides.length) return null;
  const rolled = face === null ? -1 : sides.indexOf(face);
  /**
   * @param {string} text
   * @param {number} at
   */
  const side = (text, at) => h("li", { "aria-current": at === rolled }, text);
  return part(
    "die",
    die(sides.length, rolled < 0 ? null : rolled + 1, { tumbles: rolled >= 0, key: `${view.round} ${rolled}` }),
    h(
      "div",
      { class: "sys-words" },
      caption(`The round's d${sides.length}`),
      h("b", {}, face ?? "Not rolled yet"),
      h("details", {}, h("summary", {}, "Its faces"), h("ol", {}, sides.map(side))),
    ),
  );
}

/** @param {Strip} strip */
function questions({ view }) {
  const count = view.props.questions;
  if (count === null) return null;
  const marks = Array.from({ length: Math.min(count, 12) }, () => h("span", { class: "sys-coin" }, icon("ask")));
  return part(
    "questions",
    h("b", { class: "sys-count" }, count),
    h("div", { class: "sys-words" }, caption("Something attacks"), count === 1 ? "question asked" : "questions asked"),
    marks,
  );
}

/** @param {Strip} strip */
function holder({ view, command }) {
  const { object, mishap, bearers } = view.props;
  if (!object) return null;
  const holders = view.combatants.filter((who) => who.holding).map((who) => who.name);
  const whereabouts = () => {
    if (holders.length) return `Held by ${holders.join(" and ")}`;
    return mishap ? `It is ${mishap}` : "Nobody holds it";
  };
  const standing = view.combatants.filter((who) => who.status === "up");
  /** @type {Choice[]} */
  const choices = [...standing.map(({ name }) => byName(name)), ["none", "Nobody"], ["loose", "Let it loose"]];
  return part(
    "holder",
    thing(object, {
      key: `${holders} ${mishap}`,
      "data-held": holders.length > 0,
      "data-mishap": holders.length ? null : mishap,
    }),
    holders.length > 0 && faces(view, holders, 2),
    h("div", { class: "sys-words" }, caption(`The ${object}`), h("b", {}, whereabouts())),
    command &&
      form(
        { class: "sys-part" },
        (picked) =>
          command(`holder ${["none", "loose"].includes(picked.to) ? picked.to : Object.values(picked).join(", ")}`),
        menu({ name: "to", "aria-label": `Who gets the ${object}` }, choices),
        Array.from({ length: bearers - 1 }, (_, at) =>
          menu(
            { name: `with ${at}`, "aria-label": `Bearer ${at + 2}`, value: choices[at + 1]?.[0] },
            choices.slice(0, -2),
          ),
        ),
        h("button", {}, "Hand over"),
      ),
  );
}

/** @param {Strip} strip */
function phases({ view, command }) {
  const { phases: names, phase } = view.props;
  if (!names.length) return null;
  const now = phase === null ? -1 : names.indexOf(phase);
  /** @param {number} at */
  const timeOf = (at) => {
    if (at === now) return "now";
    return at < now ? "past" : "ahead";
  };
  return part(
    "phases",
    names.map((name, at) => h("span", { class: "sys-phase", ...when(timeOf(at)) }, name)),
    command && h("button", { type: "button", disabled: !phase, onclick: () => command("phase") }, "Next phase"),
  );
}

/** @param {Strip} strip */
function orders({ view, command }) {
  if (view.props.questions !== null) return null;
  const awaited = new Set(view.asks.filter((ask) => ask.kind === "wait").map((ask) => ask.who));
  const people = view.combatants.filter((who) => awaited.has(who.name) || (who.declared && who.status === "up"));
  if (!people.length) return null;
  /** @param {Server.CombatantView} who */
  const order = (who) => {
    const given = !awaited.has(who.name);
    return h(
      "span",
      { class: "sys-token", "data-side": sideOf(view, who.name), "data-awaited": !given, title: who.declared },
      token(who, "tiny"),
      given ? `✓ ${who.name}` : `${who.name}…`,
    );
  };
  const missing = people.filter((who) => awaited.has(who.name)).length;
  // The GM has a form with a box for each order to come.
  const shown = people.filter((who) => !command || !awaited.has(who.name));
  return (
    shown.length > 0 &&
    part("orders", caption(missing ? `Orders: ${missing} to come` : "Orders given"), shown.map(order))
  );
}
