// The lab's verdict, asked for again whenever the commands change.

import { h, prose } from "../shared/dom.js";
import { explain } from "../shared/errands.js";
import { sendTo } from "../shared/server.js";
import { renderBeside } from "./page.js";

// Until it is asked again, in ms. Asking after it has settled keeps the lab loaded for the next change.
const PAUSES = { working: 50, rough: 300, "standing in": 2000, settled: 30000, none: 30000 };
const AFTER_TROUBLE = 2000;

export const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");
/** @type {string | null} */
let commands = null;
/** @type {Server.RunningVerdict | null} */
let latest = null;
/** @type {Server.RunningVerdict | null} The last with figures, which stay in sight, greyed, until there are new ones. */
let figures = null;
let trouble = "";
let timer = 0;
let turn = 0;

/** @param {string | null} next Null while the encounter has a mistake. */
export function judge(next) {
  if (next === commands && turn) return;
  [commands, latest] = [next, null];
  ask();
}

async function ask() {
  clearTimeout(timer);
  const mine = ++turn;
  try {
    const verdict = await sendTo("encounters/verdict", { tab: TAB, commands: commands ?? "" });
    if (mine !== turn) return;
    const news = trouble || JSON.stringify(verdict) !== JSON.stringify(latest);
    [latest, trouble] = [verdict, ""];
    if (verdict.stage !== "working" && commands !== null) figures = verdict.chances.length ? verdict : null;
    timer = setTimeout(ask, PAUSES[verdict.stage]);
    if (news) renderBeside();
  } catch (error) {
    if (mine !== turn) return;
    trouble = explain(error);
    timer = setTimeout(ask, AFTER_TROUBLE);
    renderBeside();
  }
}

/** @param {boolean} behind Whether there is a change that the server has yet to read. */
function stageOf(behind) {
  if (behind) return "working";
  return commands === null ? "mistaken" : (latest?.stage ?? "working");
}

/** Whether there are figures for the encounter as it now is. */
export const isJudged = () => commands !== null && Boolean(latest?.chances.length);

/**
 * In one line, for a screen that has no room beside the form.
 * @param {boolean} behind
 */
export const verdictInBrief = (behind) =>
  h(
    "p",
    { class: "in-brief", "aria-hidden": true, "data-old": behind || !isJudged() },
    figures?.chances.map(({ title, text }) => h("span", {}, `${title} `, h("b", {}, text))),
  );

/**
 * @param {boolean} behind
 * @param {string} unheard Why the server has not read it.
 */
export function verdictPanel(behind, unheard) {
  const stage = stageOf(behind);
  const said = { working: "Working out the verdict…", mistaken: "There is no verdict until the mistake is mended." };
  const remark = stage === "working" || stage === "mistaken" ? said[stage] : (latest?.remark ?? "");
  const engine = commands !== null && (latest ?? figures)?.engine;
  return h(
    "section",
    { key: "verdict", class: "panel padded verdict", "aria-label": "Verdict", "data-stage": stage },
    h("h2", { class: "title" }, "Verdict"),
    figures &&
      h(
        "div",
        { class: "figures", "data-old": behind || !isJudged() },
        figures.chances.map(({ title, share, text }, at) =>
          h(
            "p",
            { class: "chance" },
            h("span", {}, title),
            h("b", { class: "title" }, text),
            h("span", { class: "bar", "data-health": at ? "bloodied" : "hurt", style: { "--full": share } }),
          ),
        ),
        h(
          "dl",
          { class: "costs" },
          figures.costs.map(([title, text]) => h("div", {}, h("dt", {}, title), h("dd", {}, text))),
        ),
        [figures.rulebook, ...figures.caveats].map((text) => text && h("p", { class: "aside" }, prose(text))),
      ),
    h(
      "p",
      { key: "remark", class: figures ? "aside quiet" : "quiet", role: "status" },
      prose(unheard || trouble || remark),
    ),
    engine && h("p", { key: "engine", class: "aside toned", "data-tone": "warn" }, engine),
    figures?.notes.length
      ? h(
          "details",
          { class: "aside" },
          h("summary", {}, "How the bots play it"),
          figures.notes.map((note) => h("p", {}, prose(note))),
        )
      : null,
  );
}
