// Each party, with how its members stand.

import { pips } from "../components/card.js";
import { icon } from "../components/icons.js";
import { askFirst } from "../preparing/asking.js";
import { fileButton } from "../preparing/files.js";
import { heading } from "../preparing/frame.js";
import { attempt, go } from "../preparing/place.js";
import { button } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { remark } from "../shared/remark.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";
import { portrait } from "./member.js";
import { askBeforeRest } from "./resting.js";

/** @type {Server.PartySheets} */
let known;

async function refresh() {
  known = await fetchFrom("parties");
}

/**
 * @param {Server.Member} member
 * @param {Values} labels
 */
function tile(member, labels) {
  const { name, calling, level, owner, figures, hp, dead, supplies } = member;
  const what = joined([
    capital(calling) || (level ? "Level" : ""),
    level ? String(level) : "",
    owner && `${owner}'s henchman`,
  ]);
  return h(
    "li",
    { key: name, class: "member-tile" },
    portrait(member),
    h("div", {}, h("b", { class: "title" }, name), h("p", { class: "quiet" }, what)),
    dead
      ? h("p", { class: "refusal" }, "Dead")
      : [
          hp !== null && [
            h("p", { class: "line" }, h("span", {}, labels.hp), h("b", {}, `${hp}/${figures.hp}`)),
            h("span", { class: "bar", style: { "--full": hp / figures.hp } }),
          ],
          supplies.map(({ name, left, most }) =>
            h("p", { key: name, class: "line quiet" }, capital(name), pips(left, most)),
          ),
        ],
  );
}

/**
 * @param {Server.PartySheet} party
 * @param {Server.PartyRules | undefined} rules
 */
function panel({ name, members, shipped, encounters }, rules) {
  /** @param {boolean} short */
  const rest = (short) =>
    attempt(async () => {
      await sendTo("parties/rest", { name, short });
      await refresh();
      remark(short ? "Rested. Add what their hit dice heal under Edit." : "Rested.");
    });
  const shortRest = async () =>
    (await askFirst(
      `A short rest for ${name}?`,
      "They get back the slots and uses that a short rest gives.",
      "Rest",
    )) && rest(true);
  async function remove() {
    const needing = encounters.length
      ? ` These encounters call for it, and will need another: ${encounters.join(", ")}.`
      : "";
    if (
      await askFirst(
        `Remove ${name}?`,
        `Its sheets are forgotten, and its fights stay as they are.${needing}`,
        "Remove",
      )
    )
      attempt(async () => {
        await sendTo("parties/remove", { name });
        await refresh();
        find("main [data-first]")?.focus();
      });
  }
  return h(
    "section",
    { key: name, class: "panel padded part", "aria-label": name },
    h(
      "div",
      { class: "heading" },
      h(
        "div",
        {},
        h("h2", { class: "title" }, name),
        h("p", { class: "quiet" }, shipped ? "Comes with Fracas, for any rules" : rules?.name),
      ),
      h(
        "div",
        { class: "row" },
        button([icon("time"), "Short rest"], shortRest, { "aria-label": `Short rest for ${name}` }),
        button([icon("rest"), "Long rest"], async () => (await askBeforeRest(name)) && rest(false), {
          "aria-label": `Long rest for ${name}`,
        }),
        button([icon("edit"), "Edit"], () => go({ edit: name }), { "aria-label": `Edit ${name}` }),
        button("Copy", () => go({ copy: name }), { "aria-label": `Copy ${name}` }),
        !shipped && button("Remove", remove, { class: "danger", "aria-label": `Remove ${name}` }),
      ),
    ),
    h(
      "ul",
      { class: "tiles" },
      members.map((member) => tile(member, rules?.figures ?? {})),
    ),
  );
}

/** @param {File[]} files */
function fromFile([file]) {
  const name = file.name.replace(/\.[^.]*$/, "");
  attempt(async () => {
    const { in_the_way: old } = await sendTo("parties/from-file", file, { name });
    if (old && (await askFirst(`Replace ${name}?`, `It would take the place of ${old}.`, "Replace")))
      await sendTo("parties/from-file", file, { name, replace: true });
    await refresh();
  });
}

const draw = () => [
  heading(
    "Parties",
    "A party carries its wounds and spent slots from fight to fight, until it rests.",
    fileButton("From an encounter file", fromFile),
    button([icon("add"), "New party"], () => go({ new: "1" }), { class: "primary", "data-first": true }),
  ),
  known.parties.map((party) =>
    panel(
      party,
      known.rules.find(({ id }) => id === party.rules),
    ),
  ),
];

/** @type {import("../preparing/place.js").View} */
export const partyList = { load: refresh, draw };
