// The top of a phone: whose turn it is, and when the player's comes.

import { awaited, crowd, headline, listed, roundName, waitingFor } from "../components/overview.js";
import { token } from "../components/token.js";
import { h } from "../shared/dom.js";
import { actionsUsed, joined, moment } from "../shared/words.js";

const GM_NEXT = "Waiting for the GM";

/**
 * Those of the player's characters who have yet to end their turn.
 * @param {Server.Snapshot} snapshot
 */
export const stillUp = ({ view, mine, ended }) =>
  view.up.filter((name) => mine.includes(name) && !ended.includes(name));

/** @param {Server.Snapshot} snapshot */
function myTurn({ view, mine, details }) {
  if (view.stage === "over" || !view.round) return "";
  const ahead = view.steps.filter((step) => step.when === "ahead");
  const wait = ahead.findIndex((step) => step.who.some((name) => mine.includes(name)));
  if (wait === 0) return "You are next";
  if (details.next_up?.next_round && details.next_up.who.some((name) => mine.includes(name)))
    return "You are next, as the new round begins";
  if (wait > 0) return `You go after ${crowd(view, ahead[wait - 1].who)}, ${wait + 1} turns from now`;
  if (view.combatants.some((who) => mine.includes(who.name) && who.delaying)) return "You are delaying";
  if (view.drawn) return "Your next turn isn't known yet";
  return view.steps.length ? "No more turns for you this round" : "";
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {string[]} up
 */
function titleOf(snapshot, up) {
  if (up.some((name) => name === snapshot.you)) return "Your turn";
  if (up.length) return `Your turn, with ${listed(up)}`;
  if (snapshot.my_asks.length) return "Over to you";
  return snapshot.ended.length ? GM_NEXT : headline(snapshot);
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {string[]} up
 */
function aboutTheTurn({ view, mine, details }, up) {
  const empty = details.empty_turns.map(({ who, condition }) => `${who} is ${condition}, and can't act`);
  const others = view.up.filter((name) => !mine.includes(name));
  const alone = up.length === 1 && view.combatants.find((who) => who.name === up[0]);
  return joined([...empty, alone && actionsUsed(alone), others.length > 0 && `Shared with ${listed(others)}`], " · ");
}

/**
 * @param {Shown} shown
 * @param {string[]} up
 * @param {string} title
 */
function waitingLine({ view, details }, up, title) {
  const theirs = details.asks.filter((ask) => !ask.mine);
  if (theirs.length) return title === waitingFor(theirs) ? awaited(theirs) : waitingFor(theirs);
  // Said whenever a foe is up, so that it tells nothing when that foe is hidden.
  const foesUp = view.combatants.some((who) => view.up.includes(who.name) && who.side !== "party");
  return foesUp && !up.length ? GM_NEXT : "";
}

/** @param {Server.Snapshot} snapshot */
export function heading(snapshot) {
  const { view, details, mine, ended, you, my_asks } = snapshot;
  const up = stillUp(snapshot);
  const first = view.combatants.find(({ name }) => name === (up[0] ?? (ended.length ? "" : view.up[0])));
  const title = titleOf(snapshot, up);
  const detail = up.length ? aboutTheTurn(snapshot, up) : myTurn(snapshot);
  const waiting = waitingLine(snapshot, up, title);
  const due =
    !ended.length && details.waits.find(({ who, to }) => mine.includes(who) || (to === "party" && my_asks.length))?.due;
  return h(
    "header",
    { key: "now", class: up.length || my_asks.length ? "now mine" : "now", "aria-live": "polite" },
    first && token(first, "medium", { up: true }),
    h(
      "div",
      {},
      h("p", { class: "caption" }, `${roundName(view)} · ${you}`),
      h("h1", {}, title),
      h("p", {}, detail),
      h("p", { class: "quiet" }, waiting),
      due && h("p", { class: "quiet" }, `Until ${moment(due)}`),
    ),
  );
}
