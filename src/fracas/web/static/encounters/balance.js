// Asking the lab for small changes that bring the fight to a risk, and applying one.

import { field } from "../preparing/field.js";
import { button, input, menu } from "../shared/controls.js";
import { find, h, prose } from "../shared/dom.js";
import { explain } from "../shared/errands.js";
import { fetchFrom, pause, Refusal, sendTo } from "../shared/server.js";
import { attempt, renderBeside } from "./page.js";
import { unfolded } from "./troops.js";
import { isJudged, TAB } from "./verdict.js";
import { changed, draft, hasMistakes, heard, outline } from "./work.js";

const GLANCE = 400; // ms
/** @type {Choice[]} */
const MEASURES = [
  ["all_pcs_drop", "All drop"],
  ["any_pc_dies", "A PC dies"],
  ["any_pc_drops", "A PC drops"],
];

const goal = { measure: "all_pcs_drop", percent: "10" };
/** @type {Values} */
let mistakes = {};
/** @type {{commands: string, status: Server.Balancing} | null} */
let search = null;
/** @type {{words: string, after: string} | null} */
let applied = null;

const commandsNow = () => (hasMistakes() ? "" : (heard.rehearsal?.commands ?? ""));

async function begin() {
  const commands = commandsNow();
  const measure = /** @type {Server.ToRemedy["measure"]} */ (goal.measure);
  mistakes = {};
  try {
    const status = await sendTo("encounters/balance", { tab: TAB, commands, measure, percent: goal.percent });
    [search, applied] = [{ commands, status }, null];
    follow(search);
  } catch (error) {
    if (!(error instanceof Refusal && error.fields.percent)) throw error;
    mistakes = error.fields;
  }
}

/** @param {NonNullable<typeof search>} mine */
async function follow(mine) {
  while (mine === search && mine.status.stage === "running") {
    await pause(GLANCE);
    if (mine !== search) return;
    try {
      if (mine.commands === commandsNow()) mine.status = await fetchFrom("encounters/balance", { tab: TAB });
      else await stop("The encounter changed, so the search was stopped.");
    } catch (error) {
      mine.status = { stage: "stopped", done: 0, summary: [explain(error)], remedies: [] };
    }
    renderBeside();
  }
}

/** @param {string} why */
async function stop(why) {
  if (search) search = { ...search, status: { stage: "stopped", done: 0, summary: [why], remedies: [] } };
  await sendTo("encounters/balance/stop", {}, { tab: TAB });
}

/** @param {Server.Remedy} remedy */
function apply({ words, outline: next }) {
  applied = { words, after: JSON.stringify(next) };
  draft().value.outline = JSON.parse(applied.after);
  unfolded.clear();
  changed();
  find(".keeping button")?.focus();
}

function outcome() {
  if (applied?.after === JSON.stringify(outline())) return h("p", {}, `Applied: ${applied.words}.`);
  if (!search) return null;
  const { stage, done, summary, remedies } = search.status;
  if (stage === "running")
    return [h("p", { class: "aside" }, "Trying changes…"), h("span", { class: "bar", style: { "--full": done } })];
  if (stage === "done" && search.commands !== commandsNow()) return null;
  return [
    summary.map((text) => h("p", { class: "aside" }, prose(text))),
    remedies.map((remedy) =>
      h(
        "div",
        { class: "remedy" },
        h("p", {}, remedy.words, " ", h("span", { class: "chip" }, remedy.risk)),
        button("Apply", () => apply(remedy), { "aria-label": `Apply: ${remedy.words}`, disabled: heard.behind }),
      ),
    ),
  ];
}

export function balancePanel() {
  const running = search?.status.stage === "running";
  return h(
    "section",
    { key: "balance", class: "panel padded balance", "aria-label": "Balancing" },
    h(
      "div",
      { class: "goal" },
      field("measure", "Aim for", {}, (props) =>
        menu(
          { ...props, onchange: ({ currentTarget }) => (goal.measure = currentTarget.value), value: goal.measure },
          MEASURES,
        ),
      ),
      field("percent", "% of fights", mistakes, (props) =>
        input("percent", {
          ...props,
          value: goal.percent,
          inputmode: "decimal",
          oninput: ({ currentTarget }) => (goal.percent = currentTarget.value),
        }),
      ),
      running
        ? button("Stop", () => attempt(() => stop("Stopped.")))
        : button("Balance", () => attempt(begin), { disabled: heard.behind || !isJudged() }),
    ),
    h("div", { class: "outcome", role: "status" }, outcome()),
  );
}
