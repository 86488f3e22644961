// The log, by round and turn, a page at a time.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { find, findAll, h, prose } from "../shared/dom.js";
import { openLine } from "./log-line.js";
import { currentStory, turnTo } from "./log-pages.js";

/** @typedef {Map<string, Server.CombatantView>} Cast */

const MOST_TOKENS = 3;

/** @param {Server.Harm} harm */
const asAmended = ({ who, amount }) => h("span", { class: "chip", "data-tone": "warn" }, `now ${amount} to ${who}`);

/**
 * @param {Server.StoryLine} line
 * @param {Child} [tokens]
 */
function entry(line, tokens) {
  const { id, number, kind, text, harm, replayed } = line;
  return h(
    "p",
    { key: id, class: kind === "undo" && "undone", "data-kind": kind, "data-replayed": replayed },
    h(
      "span",
      {},
      tokens,
      prose(text),
      harm?.amended && [" ", asAmended(harm)],
      replayed && h("span", { class: "for-readers" }, " Played again."),
    ),
    number !== null &&
      button([harm && icon("edit"), number], () => openLine(line), {
        class: "plain log-number",
        tabindex: -1,
        title: harm ? "Amend, move or undo" : "Undo to here",
        "aria-label": `Entry ${number}: ${harm ? "amend, move or undo" : "undo to here"}`,
      }),
  );
}

/**
 * @param {Server.StoryTurn} turn
 * @param {Cast} cast
 */
function turnPart({ who, lines }, cast) {
  const shown = lines.filter((line) => line.kind !== "round");
  const tokens = who.slice(0, MOST_TOKENS).map((name) => token(cast.get(name) ?? { name, side: "" }, "tiny"));
  return (
    shown.length > 0 &&
    h(
      "div",
      { class: "log-turn", key: shown[0].id },
      shown.map((line) => entry(line, line.kind === "turn" && tokens)),
    )
  );
}

/**
 * @param {Server.StoryRound} round
 * @param {Cast} cast
 * @param {boolean} started
 */
function roundPart({ number, turns }, cast, started) {
  const parts = turns.map((turn) => turnPart(turn, cast));
  if (number) return h("div", { key: number }, h("h3", { class: "caption log-round" }, `Round ${number}`), parts);
  return h(
    "details",
    { key: "set-up", class: "log-set-up", open: !started },
    h("summary", { class: "caption log-round" }, "Set-up"),
    parts,
  );
}

/**
 * @param {string} text
 * @param {number | null} entry
 * @param {"top" | "bottom"} end where reading goes on
 */
function pageButton(text, entry, end) {
  return button(text, async () => {
    await turnTo(entry);
    const panel = find("#log");
    panel?.focus({ preventScroll: true });
    // It is laid out from the bottom, where its scroll is 0.
    panel?.scrollTo(0, end === "top" ? -panel.scrollHeight : 0);
  });
}

/** After the GM's own step, whose outcome would be out of sight if they had been reading back. */
export function showLatest() {
  turnTo(null);
  find("#log")?.scrollTo(0, 0);
}

/**
 * The lines are one stop for Tab, and the arrows walk them from the newest.
 * @param {KeyboardEvent} event
 */
function walk(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const lines = findAll("#log .log-number").filter((each) => !each.closest("details:not([open])"));
  if (!step || !lines.length) return;
  const at = lines.findIndex((each) => each.matches(":focus"));
  event.preventDefault();
  lines[at < 0 ? lines.length - 1 : at + step]?.focus();
}

/** @param {Server.Snapshot} snapshot */
export function logPanel({ view }) {
  const story = currentStory();
  const cast = new Map(view.combatants.map((who) => [who.name, who]));
  return h(
    "section",
    { class: "panel gm-log", id: "log", key: "log", "aria-label": "Log", tabindex: 0, onkeydown: walk },
    story?.entries === 0 && h("p", { class: "gm-vacant", key: "vacant" }, "All that happens will be logged here."),
    story &&
      h(
        "div",
        { class: "log-page", key: "page" },
        story.first > 1 &&
          h(
            "div",
            { class: "log-paging", key: "earlier" },
            pageButton("From the start", 1, "top"),
            pageButton("Earlier", story.first - 1, "bottom"),
          ),
        h(
          "div",
          { role: "log", key: "lines" },
          story.rounds.map((round) => roundPart(round, cast, view.stage !== "ready")),
        ),
        story.last < story.entries &&
          h(
            "div",
            { class: "log-paging later", key: "later" },
            h("span", { class: "quiet" }, `${story.first} to ${story.last} of ${story.entries}`),
            pageButton("Later", story.last + story.page, "top"),
            pageButton("Latest", null, "bottom"),
          ),
      ),
  );
}
