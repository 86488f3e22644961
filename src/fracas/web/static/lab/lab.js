// The Lab: bots play an encounter under several systems, look for changes that balance it, or play a whole day.

import { icon } from "../components/icons.js";
import { addressOf, frame, heading as pageHeading } from "../preparing/frame.js";
import { button, form, menu } from "../shared/controls.js";
import { download, h, patch, prose } from "../shared/dom.js";
import { attempts } from "../shared/errands.js";
import { sure } from "../shared/sure.js";
import "../shared/double-click.js";
import { FIGHT, fetchFrom, Refusal, sendTo } from "../shared/server.js";
import { choicesOf, freshChoices, requestOf, sourceOf } from "./choices.js";
import { labForm, shelved } from "./form.js";

const NOTABLE = {
  worst_wipe: "Worst wipe",
  narrowest_win: "Narrowest win",
  easiest_win: "Easiest win",
  longest: "Longest",
};
const WELCOME = {
  Verdict:
    "How dangerous is this fight, and who does the damage? Bots play it thousands of times, under each system that you tick and with each variant, on the same dice.",
  Balance: "Find a few small changes to the foes, any one of which brings the fight to the risk that you want.",
  "A day": "Send one party through several encounters, with rests between. Hit points, slots and uses carry over.",
};

const DRAWINGS = ["odds", "settings", "rest"];
const ASKED = new URLSearchParams(location.search);

const { attempt, refusal } = attempts(render);
/** @type {Server.Shelves | null} */
let shelves = null;
/** @type {Server.SystemDescription[]} */
let systems = [];
let chosen = freshChoices("", []);
/** @type {Server.LabStatus} */
let status = { stage: "idle", name: "", system: "", done: 0, error: "", comparison: null, advice: null, last: null };
/** @type {{id: string, page: string, article: Element | null}} */
let report = { id: "", page: "", article: null };
let timer = 0;
let noneTicked = false;

/** @param {Server.LabStatus} latest */
async function follow(latest) {
  if (latest.last && latest.last.id !== report.id) {
    const page = await (await fetchFrom("lab/report")).text();
    // The server has escaped every name in it. Its styles are left behind, since this page has them already.
    const inner = page.slice(page.indexOf('<article class="report">'));
    const article = new DOMParser().parseFromString(inner, "text/html").querySelector(".report");
    report = { id: latest.last.id, page, article };
  }
  status = latest;
  if (status.stage === "running") pollIn(250);
  else if (status.last?.fast_engine === "compiling") pollIn(2000);
}

/**
 * A run goes on while the network is away, so a failure only slows the asking.
 * @param {number} ms
 * @param {boolean} [failed] Only then is a refusal cleared, since any other is about the form.
 */
function pollIn(ms, failed = false) {
  /** @param {unknown} error */
  const tryAgain = (error) => {
    pollIn(1000, true);
    attempt(() => Promise.reject(error));
  };
  const show = () => (failed ? attempt(() => {}) : render());
  clearTimeout(timer);
  timer = setTimeout(() => fetchFrom("lab").then(follow).then(show, tryAgain), ms);
}

/** @param {Server.LabRequest} request */
function start({ compare, balance, day }) {
  attempt(async () => {
    if (compare) await follow(await sendTo("lab", compare));
    if (balance) await follow(await sendTo("lab/balance", balance));
    if (day) await follow(await sendTo("lab/day", day));
  });
}

function submit() {
  const request = requestOf(chosen);
  noneTicked = Boolean(request.compare && !request.compare.own_system && !request.compare.systems?.length);
  rememberChoices();
  if (noneTicked) return render();
  start(request);
  above.scrollIntoView({ block: "nearest" });
}

/** So that Back and reload bring the form as it was left, whatever the address names. */
const rememberChoices = () => history.replaceState({ chosen }, "");

/** @param {Server.LabRequest} request */
const asChosen = (request) =>
  choicesOf(
    request,
    chosen,
    systems.map(({ id }) => id),
  );

/** @param {Server.LastReport} last */
const answersTheForm = ({ request }) =>
  JSON.stringify(asChosen(request)) === JSON.stringify(asChosen(requestOf(chosen)));

function running() {
  const cancel = () => attempt(async () => follow(await sendTo("lab/cancel", {})));
  return h(
    "div",
    { class: "panel lab-row lab-notice", key: "running" },
    h("span", {}, status.done ? `Playing ${status.name}: ${status.system}` : "Starting"),
    h("progress", { max: 1, value: status.done, "aria-label": "Progress" }),
    button("Cancel", cancel),
  );
}

/** @param {Server.LastReport} last */
function notice(last) {
  /**
   * @param {string} text
   * @param {Child} offer
   */
  const saying = (text, offer) =>
    h("div", { class: "panel lab-row lab-notice", key: "notice", role: "status" }, h("span", {}, text), offer);
  if (!answersTheForm(last)) {
    const putBack = () => {
      choose(asChosen(last.request));
      rememberChoices();
    };
    return saying("This report is of other choices than those in the form.", button("Put them back", putBack));
  }
  const again = button("Get closer figures", () => start(last.request));
  return last.fast_engine === "ready" && saying("The fast engine has finished compiling.", again);
}

/** @param {Server.LastReport} last */
function heading({ name, made, request }) {
  /**
   * @param {string} text
   * @param {string} format
   */
  const saving = (text, format) =>
    button(text, () => attempt(async () => download(`${name}.${format}`, await fetchFrom("lab/report", { format }))));
  const when = new Date(1000 * made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "div",
    { class: "lab-row", key: "heading" },
    h("h2", { class: "title" }, name),
    h("span", { class: "quiet" }, when),
    button("Report", () => download(`${name}.html`, report.page), { class: "apart" }),
    request.compare && saving("CSV", "csv"),
    saving("JSON", "json"),
  );
}

/** @param {Server.Compared[]} results */
function toOpen(results) {
  /** @param {Values} values */
  const open = ({ system, which }) =>
    attempt(async () => {
      const number = sure(results.find((each) => each.system === system)).notable[which];
      if (number === null) throw new Refusal(`Under ${system}, there was no such fight.`);
      const stored = await sendTo("lab/fights", { system, number });
      location.assign(addressOf("fight", { name: stored.name }));
    });
  return form(
    { class: "lab-row", key: "open" },
    open,
    menu({ name: "which", "aria-label": "Fight to open" }, Object.entries(NOTABLE)),
    menu(
      { name: "system", "aria-label": "Under the system" },
      results.map(({ system }) => system),
    ),
    h("button", {}, "Step through it"),
  );
}

const welcome = () =>
  h(
    "ul",
    { class: "lab-welcome", key: "welcome" },
    Object.entries(WELCOME).map(([tab, text], at) =>
      h(
        "li",
        { class: "panel", "data-tone": "accent" },
        h("span", { class: "emblem" }, icon(DRAWINGS[at])),
        h("div", { class: "padded" }, h("h2", { class: "title" }, tab), h("p", {}, text)),
      ),
    ),
  );

/** @param {Partial<typeof chosen>} changes */
function choose(changes) {
  chosen = { ...chosen, ...changes };
  noneTicked = false;
  render();
}

const [above, below] = [h("div", { class: "lab-results" }), h("div", { id: "report" })];
const side = h("div", { class: "lab-side" });
frame(
  "lab",
  "",
  pageHeading(
    "Lab",
    "Bots play a fight thousands of times, so that you know how it will go.",
    FIGHT && h("a", { href: addressOf("fight", { name: FIGHT }) }, `‹ Back to ${FIGHT}`),
  ),
  h("div", { class: "lab" }, side, h("div", { class: "lab-results" }, above, below)),
);

/** The frame is drawn once, and the report only when it is new, since a GM may be selecting its text. */
function render() {
  const [trouble, { last, stage }] = [refusal() || status.error, status];
  patch(side, shelves && labForm({ chosen, choose, shelves, systems, noneTicked }, submit, rememberChoices));
  patch(
    above,
    h("p", { class: "panel padded refusal", role: "alert", hidden: !trouble }, prose(trouble)),
    stage === "running" ? running() : !last && shelves && welcome(),
    last && stage !== "running" && [notice(last), heading(last), last.to_open.length > 0 && toOpen(last.to_open)],
  );
  below.hidden = stage === "running";
  if (report.article && below.firstChild !== report.article) below.replaceChildren(report.article);
}

/**
 * The fight or the encounter that the address names, if any. Null for one that is not there.
 * @param {Server.Shelves} found
 */
function sourceAsked({ encounters, examples }) {
  const wanted = ASKED.get("encounter");
  if (!wanted) return FIGHT && sourceOf({ fight: FIGHT });
  const found = [...encounters, ...examples].find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  return found ? sourceOf({ encounter: found.name }) : null;
}

attempt(async () => {
  const [found, catalog, latest] = await Promise.all([fetchFrom("shelves"), fetchFrom("catalog"), fetchFrom("lab")]);
  const [[first]] = shelved(found).flatMap(([, sources]) => sources);
  const [asked, system] = [sourceAsked(found), ASKED.get("system")];
  systems = catalog.systems;
  chosen = freshChoices(asked || first, catalog.usual);
  const before = latest.last && asChosen(latest.last.request);
  if (before && (!asked || before.source === asked)) chosen = before;
  if (system) chosen = { ...chosen, task: "compare", own: true, ticked: [system] };
  chosen = { ...chosen, ...history.state?.chosen };
  shelves = found;
  await follow(latest);
  if (asked === null) throw new Refusal(`There is no encounter called ${ASKED.get("encounter")}. Choose another.`);
});
