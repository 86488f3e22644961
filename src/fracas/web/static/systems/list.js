// The GM's own systems and those that ship, to search among.

import { icon } from "../components/icons.js";
import { fileButton } from "../preparing/files.js";
import { addressOf, heading, nothingYet, part } from "../preparing/frame.js";
import { button, input } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { fetchFrom } from "../shared/server.js";
import { editFile } from "./editor.js";
import { MECHANISMS } from "./keys.js";
import { attempt, linkButton, remove, render, show } from "./page.js";

/** @type {Record<string, {drawing: string, tone: string}>} */
const EMBLEMS = {
  ...MECHANISMS,
  unrolled: { drawing: "odds", tone: "steel" },
  side: { drawing: "party", tone: "lightning" },
  die: { drawing: "roll", tone: "fire" },
  declare: { drawing: "log", tone: "psychic" },
  object: { drawing: "interact", tone: "radiant" },
  spoiled: { drawing: "warning", tone: "bad" },
};

/** @type {Server.ListedSystem[]} */
let systems = [];
let sought = "";

/** @param {string} words */
export async function list(words) {
  [systems, sought] = [await fetchFrom("systems"), words];
  show(listing);
}

/** @param {Server.ListedSystem} system */
function fits({ id, name, family, summary, words }) {
  const all = [id, name, family, summary, words].join(" ").toLowerCase();
  return sought
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/** @param {On<HTMLInputElement>} event */
function search({ currentTarget }) {
  sought = currentTarget.value;
  render();
}

/** Not at each letter, since Safari allows only so many changes of address. */
const rememberSearch = () => history.replaceState(null, "", addressOf("systems", sought ? { find: sought } : {}));

/** @param {Server.ListedSystem} system */
function tile(system) {
  const { id, name, summary, kind, house, mistake } = system;
  const { tone, drawing } = EMBLEMS[kind];
  const href = addressOf("systems", mistake ? { edit: id } : { show: id });
  const drop = () => attempt(async () => (await remove(system)) && list(sought));
  return h(
    "li",
    {
      key: id,
      class: "panel system-tile",
      "data-tone": tone,
    },
    h("span", { class: "emblem" }, icon(drawing)),
    h(
      "div",
      {},
      h("h3", { class: "title" }, h("a", { href }, name)),
      h("p", { class: mistake ? "refusal" : "quiet" }, prose(mistake || summary)),
      house &&
        h(
          "div",
          { class: "row" },
          linkButton([mistake ? "Mend" : "Edit", h("span", { class: "for-readers" }, ` ${name}`)], { edit: id }),
          button("Remove", drop, { class: "danger plain", "aria-label": `Remove ${name}` }),
        ),
    ),
  );
}

/** @param {Server.ListedSystem[]} some */
const tiles = (some) => h("ul", { class: "tiles" }, some.map(tile));

function listing() {
  const found = systems.filter(fits);
  const [own, shipped] = [found.filter(({ house }) => house), found.filter(({ house }) => !house)];
  const invitation = "Invent a system of your own, or open any below and start from it.";
  return [
    heading(
      "Systems",
      "Who goes first, and why. Any of them runs any encounter.",
      input("find", {
        type: "search",
        "aria-label": "Search the systems",
        placeholder: "Search: cards, Moldvay, light…",
        value: sought,
        oninput: search,
        onchange: rememberSearch,
      }),
      fileButton("Add a file", ([file]) => attempt(() => editFile(file)), { accept: ".toml,.txt" }),
      linkButton([icon("add"), "New system"], { new: "1" }, true),
    ),
    h("p", { class: "quiet", role: "status", hidden: !sought.trim() }, `${found.length} of ${systems.length} fit.`),
    (own.length > 0 || !sought.trim()) &&
      part("Your house systems", own.length > 0 ? tiles(own) : nothingYet("edit", invitation)),
    [...new Set(shipped.map(({ family }) => family))].map((title) =>
      part(title, tiles(shipped.filter(({ family }) => family === title))),
    ),
  ];
}
