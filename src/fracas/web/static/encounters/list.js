// The prepared encounters and the examples.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { askFirst } from "../preparing/asking.js";
import { field } from "../preparing/field.js";
import { heading, nothingYet, part } from "../preparing/frame.js";
import { button, menu } from "../shared/controls.js";
import { download, h } from "../shared/dom.js";
import { remark } from "../shared/remark.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { fileForm } from "./file.js";
import { attempt, here, startFight } from "./page.js";

const MOST_FOES = 5;
/** @type {Server.EncounterShelf | null} */
let shelf = null;
let fight = "";

export async function loadList() {
  shelf = await fetchFrom("encounters");
}

/** @param {Values} query */
const goTo = (query) => () => (location.href = here(query));

/** @param {Server.EncounterCard} card */
async function remove({ name, version }) {
  if (!(await askFirst(`Remove ${name}?`, "This can't be undone. Fights made from it stay as they are.", "Remove")))
    return;
  try {
    await sendTo("encounters/remove", { name, version });
    remark(`Removed ${name}.`);
  } finally {
    await loadList();
  }
}

/** @param {string} name */
async function saveAsFile(name) {
  const { outline } = await fetchFrom("encounters/open", { how: "edit", name });
  download(`${name}.fracas`, outline.read_from);
}

/**
 * @param {Server.EncounterCard} card
 * @param {...Child} actions
 */
const tile = ({ name, about, foes, facts }, ...actions) =>
  h(
    "li",
    { key: name, class: "panel encounter" },
    h("h3", { class: "title" }, name),
    about && h("p", { class: "quiet" }, about),
    h(
      "p",
      { class: "cast" },
      foes
        .slice(0, MOST_FOES)
        .map((foe) => h("span", {}, token(foe, "small"), foe.count !== "1" && `${foe.count} × `, foe.name)),
      foes.length > MOST_FOES && h("span", { class: "quiet" }, `and ${foes.length - MOST_FOES} more`),
    ),
    h(
      "p",
      { class: "facts" },
      facts.map((fact) => h("span", { class: "chip" }, fact)),
    ),
    h("div", { class: "row" }, actions),
  );

/**
 * @param {string} verb
 * @param {string} name
 * @param {() => unknown} act
 * @param {string} [look]
 */
const action = (verb, name, act, look) =>
  button(verb, () => attempt(act), { class: look, "aria-label": `${verb} ${name}` });

/** @param {Server.EncounterCard} card */
const preparedTile = (card) =>
  tile(
    card,
    action("Start", card.name, () => startFight(card.name), "primary"),
    action("Edit", card.name, goTo({ edit: card.name })),
    action("Copy", card.name, goTo({ copy: card.name }), "plain"),
    action("Download", card.name, () => saveAsFile(card.name), "plain"),
    action("Remove", card.name, () => remove(card), "plain danger"),
  );

/** @param {string[]} fights */
function fightForm(fights) {
  if (!fights.includes(fight)) fight = fights[0];
  return h(
    "div",
    { class: "panel padded source" },
    field("fight", "From a fight, as it was before it started", {}, (props) =>
      menu({ ...props, value: fight, onchange: ({ currentTarget }) => (fight = currentTarget.value) }, fights),
    ),
    button("Open its set-up", () => goTo({ fight })()),
  );
}

export function list() {
  const create = button([icon("add"), "New encounter"], goTo({ new: "1" }), { class: "primary" });
  const top = heading("Encounters", "Fights that are ready to start, as often as you like.", create);
  if (!shelf) return top;
  const { prepared, examples, fights } = shelf;
  return [
    top,
    part(
      "Yours",
      prepared.length
        ? h("ul", { class: "tiles encounters" }, prepared.map(preparedTile))
        : nothingYet("map", "None yet. Build a new one, or begin with a copy of an example."),
    ),
    part("Make one from", h("div", { class: "sources" }, fileForm(), fights.length > 0 && fightForm(fights))),
    part(
      "Examples",
      h(
        "ul",
        { class: "tiles encounters" },
        examples.map((card) =>
          tile(
            card,
            button("Edit a copy", goTo({ example: card.name }), { "aria-label": `Edit a copy of ${card.name}` }),
          ),
        ),
      ),
    ),
  ];
}
