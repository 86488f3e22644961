// The GM's first page. It leads a newcomer to a first fight, and anyone else to tonight's.

import { icon } from "../components/icons.js";
import { askBeforeRest } from "../parties/resting.js";
import { askFirst } from "../preparing/asking.js";
import { NO_FILE } from "../preparing/files.js";
import { addressOf, frame, heading, nothingYet, part, when } from "../preparing/frame.js";
import { button, form, input } from "../shared/controls.js";
import { download, h } from "../shared/dom.js";
import { attempts } from "../shared/errands.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { tileFace } from "./tile.js";
import { welcome } from "./welcome.js";

const FEW = 5; // fights, until all are asked for

const { attempt, refusal } = attempts(render);
/** @type {Server.Shelves | null} */
let shelves = null;
/** @type {{name: string, file: string} | null} */
let removed = null;
let starting = false;
let showsAll = false;

/** @param {string} name */
const fightAddress = (name) => addressOf("fight", { name });

async function refresh() {
  shelves = await fetchFrom("shelves");
}

/** @param {Server.NewFight} body */
function start(body) {
  if (starting) return; // a double click makes one fight
  starting = true;
  attempt(async () => {
    try {
      location.assign(fightAddress((await sendTo("fights", body)).name));
    } catch (error) {
      starting = false;
      throw error;
    }
  });
}

/**
 * @param {Server.Summarised[]} encounters
 * @param {string} drawing
 */
const tiles = (encounters, drawing) =>
  h(
    "div",
    { class: "tiles" },
    encounters.map(({ name, summary }) =>
      button(tileFace(drawing, name, summary), () => start({ encounter: name }), { key: name, class: "choice-tile" }),
    ),
  );

const newFight = () =>
  form(
    { class: "row" },
    (values) => start({ name: values.fight }),
    input("fight", { "aria-label": "Name of the new fight", placeholder: "Name (optional)" }),
    h("button", {}, icon("add"), "New empty fight"),
  );

/** @param {Server.StoredFight} fight */
function upkeep({ name }) {
  async function remove() {
    const consequence = "Its links stop working. You can bring it back from the Backups page.";
    if (!(await askFirst(`Remove ${name}?`, consequence, "Remove"))) return;
    attempt(async () => {
      removed = { name, file: (await sendTo("fights/remove", { name })).copy };
      await refresh();
    });
  }
  const save = () => attempt(async () => download(`${name}.json`, await sendTo("fights/export", NO_FILE, { name })));
  return [
    button("Export", save, { class: "plain", "aria-label": `Export ${name}` }),
    button("Remove", remove, { class: "plain danger", "aria-label": `Remove ${name}` }),
  ];
}

/** @param {Server.StoredFight} fight */
const latest = (fight) =>
  h(
    "section",
    { key: "latest", class: "panel hero", "aria-label": "Your latest fight" },
    h(
      "div",
      { class: "about" },
      h("p", { class: "caption" }, `Last played ${when(fight.played)}`),
      h("h2", { class: "title" }, fight.name),
      h("p", {}, fight.summary),
    ),
    h(
      "div",
      { class: "row" },
      upkeep(fight),
      h(
        "a",
        { class: "link-button primary large", href: fightAddress(fight.name), "aria-label": `Open ${fight.name}` },
        icon("start"),
        "Open",
      ),
    ),
  );

/** @param {Server.StoredFight} fight */
const fightRow = (fight) =>
  h(
    "li",
    { key: fight.name },
    h(
      "div",
      { class: "about" },
      h("a", { href: fightAddress(fight.name) }, fight.name),
      h("p", { class: "quiet" }, `${fight.summary} · ${when(fight.played)}`),
    ),
    h("div", {}, upkeep(fight)),
  );

/** @param {Server.StoredFight[]} fights */
function earlier(fights) {
  const showAll = () => {
    showsAll = true;
    render();
  };
  return part(
    "Earlier fights",
    h("ul", { class: "panel rows" }, (showsAll ? fights : fights.slice(0, FEW)).map(fightRow)),
    !showsAll && fights.length > FEW && button(`Show all ${fights.length}`, showAll),
  );
}

/** @param {Server.SavedParty} party */
function partyRow({ name, members }) {
  const rest = async () => (await askBeforeRest(name)) && attempt(() => sendTo("parties/rest", { name }).then(refresh));
  return h(
    "li",
    { key: name },
    h(
      "div",
      { class: "about" },
      h("a", { href: addressOf("parties", { edit: name }) }, name),
      h(
        "p",
        { class: "members" },
        members.map((text) => h("span", { class: "chip" }, text)),
      ),
    ),
    button([icon("rest"), "Rest"], rest, { "aria-label": `Rest ${name}` }),
  );
}

function news() {
  const undo = () =>
    attempt(async () => {
      await sendTo("fights/bring-back", NO_FILE, { file: removed?.file ?? "" });
      removed = null;
      await refresh();
    });
  const restored = new URLSearchParams(location.search).has("restored") && "You are back at that backup.";
  const words = removed ? [`Removed ${removed.name}.`, button([icon("undo"), "Bring it back"], undo)] : restored;
  return h("p", { key: "news", class: "row", role: "status", hidden: !words }, words);
}

/** @param {Server.Shelves} shelves */
function body({ fights, encounters, examples, parties }) {
  const build = h("a", { class: "link-button", href: addressOf("encounters", { new: "1" }) }, "Build an encounter");
  return [
    fights.length ? latest(fights[0]) : welcome(() => start({ encounter: examples[0].name })),
    h(
      "div",
      { key: "columns", class: "two-columns" },
      h(
        "div",
        { class: "column" },
        encounters.length > 0 && part("Start a prepared encounter", tiles(encounters, "map")),
        fights.length > 0 &&
          !encounters.length &&
          part(
            "Prepared for tonight",
            nothingYet("map", "An encounter that you prepare starts here with one click.", build),
          ),
        part("Start an example", tiles(examples, "attack")),
      ),
      h(
        "div",
        { class: "column" },
        fights.length > 1 && earlier(fights.slice(1)),
        part("Parties", h("ul", { class: "panel rows" }, parties.map(partyRow))),
      ),
    ),
  ];
}

function render() {
  frame("", refusal(), heading("Fights", "", newFight()), news(), shelves && body(shelves));
}

// This also fires on coming Back to a page that the browser kept.
addEventListener("pageshow", () => {
  starting = false;
  attempt(refresh);
});
