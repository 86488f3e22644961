// Every piece of the design on one page, to look at while changing it.

import { card, pips } from "../components/card.js";
import { die } from "../components/dice.js";
import { DRAWINGS } from "../components/drawings.js";
import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { h, patch } from "../shared/dom.js";

const DAMAGE = "slashing acid cold fire force lightning necrotic poison psychic radiant thunder".split(" ");

/** @type {(title: string, ...parts: Child[]) => Child} */
const section = (title, ...parts) => h("section", { class: "panel" }, h("h2", { class: "caption" }, title), parts);
/** @type {(...parts: Child[]) => Child} */
const row = (...parts) => h("div", { class: "specimens" }, parts);

const tokens = section(
  "Tokens",
  row(
    token({ name: "Ada", side: "party" }, "huge", { up: true }),
    token({ name: "Young Red Dragon", side: "foes" }, "large"),
    ["Bram", "Cyra", "Dov"].map((name) => token({ name, side: "party" })),
    token({ name: "Goblin 3", side: "foes" }),
    token({ name: "Goblin 4", side: "foes", status: "dead" }),
    token({ name: "Wolf 12", side: "wild" }, "small"),
    token({ name: "Ogre", side: "foes" }, "tiny"),
  ),
);
const dice = section(
  "Dice",
  row(
    [4, 6, 8, 10, 12, 20, 100, 3].map((sides) => die(sides, sides, { tumbles: true })),
    die(20, 4, { dropped: true }),
    die(6, 5, { tone: "fire" }),
    die(20),
  ),
  row(DAMAGE.map((type) => h("span", { class: "chip", "data-tone": type }, icon(type), ` ${type}`))),
);
const cards = section(
  "Cards",
  h(
    "div",
    { class: "hand" },
    card({ title: "Longsword", figures: ["+7", "1d8+4 slashing"], pressed: true }),
    card({
      title: "Fireball",
      tone: "fire",
      figures: ["DC 15 Dex", "8d6"],
      tag: "level 3",
      uses: { left: 2, most: 3 },
    }),
    card({ title: "Healing Word", tone: "good", figures: ["1d4+3"], tag: "bonus action", uses: { left: 4, most: 4 } }),
    card({ title: "Misty Step", icon: "spell", tone: "magic", tag: "bonus action" }),
    card({ title: "Cold Breath", spent: true, note: "Recharges on 5 or 6", uses: { left: 0, most: 1 } }),
    card({ title: "Shortbow", figures: ["+4", "1d6+2 piercing"] }),
  ),
);
const controls = section(
  "Type and controls",
  row(
    ["xxl", "xl", "l"].map((size) => h("b", { class: "title", style: { "font-size": `var(--text-${size})` } }, size)),
  ),
  row(
    h("button", { class: "primary" }, icon("next"), " Next turn"),
    h("button", {}, icon("undo"), " Undo"),
    h("button", { class: "danger" }, icon("remove"), " Remove"),
    h("button", { class: "plain", "aria-label": "More" }, icon("more")),
    h("input", { "aria-label": "Amount", placeholder: "2d6 fire", size: 8 }),
    pips(2, 4),
  ),
  h("span", { class: "bar", style: { "--full": 0.7 } }),
);
const icons = section(
  "Icons",
  row(Object.keys(DRAWINGS).map((name) => h("figure", {}, icon(name), h("figcaption", {}, name)))),
);

patch(document.body, h("main", {}, h("h1", {}, "The look of Fracas"), tokens, dice, cards, controls, icons));
