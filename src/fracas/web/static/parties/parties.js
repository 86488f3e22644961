// The Parties page: the list of them, or one in its editor, by what the address says.

import { closeDraft } from "../preparing/draft.js";
import { addressOf, frame } from "../preparing/frame.js";
import { attempts } from "../shared/errands.js";
import { fetchFrom, Refusal } from "../shared/server.js";
import { editor } from "./editor.js";
import { partyList } from "./list.js";

/**
 * @typedef {object} Page What its parts may do.
 * @property {typeof attempt} attempt
 * @property {() => Promise<void>} refresh
 * @property {() => void} render
 * @property {(query: Values) => Promise<void>} go
 */

const { attempt, refusal } = attempts(render);
/** @type {Server.PartySheets | null} */
let known = null;
/** @type {(() => Child) | null} */
let editing = null;
let shown = location.href;
/** @type {Page} */
const page = { attempt, refresh, render, go };

async function refresh() {
  known = await fetchFrom("parties");
}

/** @param {Values} query */
async function go(query) {
  if (!(await closeDraft())) return;
  history.pushState(null, "", addressOf("parties", query));
  await open();
  scrollTo(0, 0);
}

function open() {
  const query = new URLSearchParams(location.search);
  shown = location.href;
  return attempt(async () => {
    await refresh();
    const name = query.get("edit") ?? query.get("copy");
    const party = known?.parties.find((each) => each.name === name) ?? null;
    editing = known && (party || query.has("new")) ? editor(page, known.rules, party, query.has("copy")) : null;
    if (name && !party) throw new Refusal(`There is no party called ${name}.`);
  });
}

function render() {
  frame("parties", refusal(), editing ? editing() : known && partyList(page, known));
}

addEventListener("popstate", async () => {
  if (await closeDraft()) open();
  else history.pushState(null, "", shown);
});
addEventListener("pageshow", () => editing || open());
