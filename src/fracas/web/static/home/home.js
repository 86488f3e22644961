// The GM's first page: start a fight, go back to one, and look after parties and the library.

import { fields } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { attempts } from "../shared/errands.js";
import { fetchFrom, HOME, sendTo } from "../shared/server.js";

const { attempt, refusal } = attempts(render);
/** @type {Server.Shelves | null} */
let shelves = null;
/** @type {{name: string, file: string} | null} */
let removed = null;
let starting = false;

/** @param {string} name */
const fightPath = (name) => `${HOME}/fight?${new URLSearchParams({ name })}`;

async function refresh() {
  shelves = await fetchFrom("shelves");
}

/** @param {Server.NewFight} body */
function start(body) {
  if (starting) return; // a double click makes one fight
  starting = true;
  attempt(async () => {
    try {
      location.assign(fightPath((await sendTo("fights", body)).name));
    } catch (error) {
      starting = false;
      throw error;
    }
  });
}

/** @param {Server.Summarised} encounter */
function card({ name, summary }) {
  return h(
    "button",
    { key: name, class: "card", onclick: () => start({ encounter: name }) },
    h("b", {}, name),
    h("span", { class: "quiet" }, summary),
  );
}

function newFight() {
  /** @param {OnForm} event */
  const submit = (event) => {
    event.preventDefault();
    start({ name: fields(event.currentTarget).fight });
  };
  return h(
    "form",
    { class: "row", onsubmit: submit },
    h("input", {
      name: "fight",
      "aria-label": "Name of the new fight",
      placeholder: "Name (optional)",
      autocomplete: "off",
    }),
    h("button", { class: "primary" }, "New empty fight"),
  );
}

/** @param {Server.StoredFight} fight */
function fightRow({ name, summary, played }) {
  const when = new Date(played * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = () =>
    attempt(async () => {
      removed = { name, ...(await sendTo("fights/remove", { name })) };
      await refresh();
    });
  return h(
    "li",
    { key: name },
    h("div", {}, h("a", { href: fightPath(name) }, name), h("p", { class: "quiet" }, summary, h("time", {}, when))),
    h(
      "button",
      {
        onclick: () => confirm(`Remove ${name}? Its links stop working, and a copy is kept.`) && remove(),
        "aria-label": `Remove ${name}`,
      },
      "Remove",
    ),
  );
}

/** @param {Server.SavedParty} party */
function partyRow({ name, members }) {
  const rest = () => attempt(() => sendTo("parties/rest", { name }).then(refresh));
  return h(
    "li",
    { key: name },
    h(
      "div",
      {},
      h("b", {}, name),
      h(
        "p",
        { class: "members" },
        members.map((text) => h("span", { class: "chip" }, text)),
      ),
    ),
    h("button", { onclick: rest, "aria-label": `Rest ${name}` }, "Rest"),
  );
}

function render() {
  /**
   * @param {string} title
   * @param {...Child} content
   */
  const part = (title, ...content) => h("section", { key: title, "aria-label": title }, h("h2", {}, title), content);
  /**
   * @param {HTMLElement[]} items
   * @param {string} none
   */
  const rows = (items, none) =>
    items.length ? h("ul", { class: "panel rows" }, items) : h("p", { class: "quiet" }, none);
  patch(
    document.body,
    h("p", { class: "banner", role: "alert", hidden: !refusal() }, refusal()),
    h(
      "header",
      { class: "masthead" },
      h("h1", {}, "Fracas"),
      h("a", { href: `${HOME}/lab`, class: "to-lab" }, "Lab: compare systems"),
      newFight(),
    ),
    shelves &&
      h(
        "main",
        { class: "home" },
        h(
          "div",
          { class: "column" },
          shelves.encounters.length > 0 &&
            part("Start a prepared encounter", h("div", { class: "cards" }, shelves.encounters.map(card))),
          part("Start an example", h("div", { class: "cards" }, shelves.examples.map(card))),
          part("Library", h("a", { href: `${HOME}/library` }, "Creatures, spells and imports")),
        ),
        h(
          "div",
          { class: "column" },
          part(
            "Your fights",
            rows(shelves.fights.map(fightRow), "None yet. An example starts with one click."),
            removed &&
              h(
                "p",
                { class: "quiet kept", role: "status" },
                `Removed ${removed.name}. To bring it back, run: `,
                h("code", {}, `fracas restore "${removed.file}"`),
              ),
          ),
          part(
            "Parties",
            rows(shelves.parties.map(partyRow), "Save a party from a fight, and it keeps its hit points."),
          ),
        ),
      ),
  );
}

// This also fires on coming Back to a page that the browser kept.
addEventListener("pageshow", () => {
  starting = false;
  attempt(refresh);
});
