// The line for one kind of creature, or for one character.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { field } from "../preparing/field.js";
import { button, input } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { capital, joined } from "../shared/words.js";
import { bound, box, choice, countEachClick, line, remover, startsIn, tick } from "./controls.js";
import { render } from "./page.js";
import { changed, heard, mistakes, newId, outline } from "./work.js";

const LAST_ROUND = 20; // that the menu offers
/** @type {Set<string>} The ids of those whose details are showing. */
export const unfolded = new Set();

/** @param {Server.Troop} troop */
export const inParty = (troop) => troop.pc || troop.henchman;

/** @param {Partial<Server.Troop>} given */
export function addTroop(given) {
  const blank = {
    name: "",
    count: "1",
    source: "",
    calling: "",
    level: "",
    hp: "",
    side: "",
    zone: "",
    wave: "",
    more: "",
  };
  const troop = { ...blank, pc: false, henchman: false, hidden: false, ...given, id: newId() };
  outline().troops.push(troop);
  return troop;
}

/** @param {Server.Troop} troop */
export const isCounted = (troop) => Number.isInteger(Number(troop.count));

/**
 * @param {Server.Troop} troop
 * @param {number} more
 */
export function recount(troop, more) {
  troop.count = String(Math.max(1, Number(troop.count) + more));
  countEachClick();
  changed();
}

/** @param {Server.Troop} troop */
function counter(troop) {
  /** @type {(drawing: string, word: string, more: number) => Child} */
  const step = (drawing, word, more) =>
    button(icon(drawing), () => recount(troop, more), {
      "aria-label": `One ${word} ${troop.name}`,
      disabled: !isCounted(troop),
    });
  return field(`${troop.id}.count`, "How many", mistakes(), (props) =>
    h(
      "div",
      { class: "stepper" },
      step("minus", "fewer", -1),
      input("count", { ...props, ...bound(troop, "count") }),
      step("add", "more", 1),
    ),
  );
}

/** @returns {[string, string][]} */
function sides() {
  const own = new Set(outline().troops.map((troop) => troop.side));
  const others = [...own].filter((side) => !["", "foes", "party"].includes(side));
  /** @type {[string, string][]} */
  const named = others.map((side) => [side, capital(side)]);
  return [
    ["", "Foes"],
    ["party", "Party"],
    ...named,
    ...(own.has("others") ? [] : [/** @type {[string, string]} */ (["others", "A third"])]),
  ];
}

/** @returns {[string, string][]} */
const rounds = () =>
  Array.from({ length: LAST_ROUND }, (_, at) => (at ? [String(at + 1), `Round ${at + 1}`] : ["", "At once"]));

/** @param {Server.Troop} troop */
function sendMore(troop) {
  addTroop({ ...troop, wave: String(Math.max(1, Number(troop.wave) || 0) + 1) });
  changed();
}

/** @param {Server.Troop} troop */
function details(troop) {
  const ownName = inParty(troop) || ["", "none"].includes(troop.source);
  return h(
    "div",
    { key: "details", class: "details" },
    ownName && box(troop, "name", "Name"),
    box(troop, "hp", "Hit points", { placeholder: troop.source === "none" ? "12, or 2d8" : "As usual" }),
    !inParty(troop) &&
      field(`${troop.id}.side name`, "Name of its side", {}, (props) =>
        input("side", { ...props, placeholder: "foes", ...bound(troop, "side") }),
      ),
    h(
      "div",
      { class: "wide" },
      box(troop, "more", "Other stats", { spellcheck: "false" }, 'Such as: boss ac=15 attack="club +4 1d6+2"'),
    ),
    !inParty(troop) &&
      h(
        "div",
        { class: "wide" },
        button("Send more of these in a later round", () => sendMore(troop)),
      ),
  );
}

/** @param {Server.Troop} troop */
function levelMenu(troop) {
  const highest = heard.rehearsal?.callings.find(({ name }) => name === troop.calling)?.highest ?? 0;
  return choice(troop, "level", "Level", levels(highest));
}

/**
 * @param {number} highest
 * @returns {[string, string][]}
 */
export const levels = (highest) => Array.from({ length: highest }, (_, at) => [String(at + 1), String(at + 1)]);

/** @param {Server.Troop} troop */
export function troopLine(troop) {
  const { id, name } = troop;
  const wrong = mistakes();
  if (["name", "hp", "more"].some((key) => wrong[`${id}.${key}`])) unfolded.add(id);
  const side = inParty(troop) ? "party" : troop.side || "foes";
  const kind = [troop.henchman && "henchman", troop.calling, troop.source !== "none" && troop.source];
  const fold = () => {
    if (!unfolded.delete(id)) unfolded.add(id);
    render();
  };
  return line(
    troop,
    joined([name, troop.wave && `in round ${troop.wave}`]),
    h(
      "div",
      { key: "who", class: "who" },
      token({ name: name || "?", side }),
      h(
        "div",
        {},
        h("b", { class: "title" }, name),
        h("small", { class: "quiet" }, joined([heard.rehearsal?.figures[id], ...kind], " · ")),
      ),
    ),
    h(
      "div",
      { key: "settings", class: "settings" },
      (!troop.pc || troop.count !== "1") && counter(troop),
      troop.calling && levelMenu(troop),
      !inParty(troop) &&
        choice(troop, "side", "Side", troop.side === "foes" ? [["foes", "Foes"], ...sides().slice(1)] : sides()),
      startsIn(troop),
      (!inParty(troop) || troop.wave) && choice(troop, "wave", "Arrives", rounds()),
      (!inParty(troop) || troop.hidden) && tick(troop, "hidden", "Hidden"),
      button(icon("edit"), fold, {
        key: "fold",
        class: "plain",
        "aria-label": `Details of ${name}`,
        "aria-expanded": unfolded.has(id),
      }),
      remover(outline().troops, troop, name),
    ),
    unfolded.has(id) && details(troop),
  );
}
