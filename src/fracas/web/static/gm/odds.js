// The party's chances from here. They are asked for apart from the view, and only while they are on.

import { button } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { asRefusal, fetchFrom, pause, sendTo } from "../shared/server.js";
import { fight, redraw } from "./state.js";

const EVERY = 400; // ms

/** @type {Server.LiveOdds} */
const AWAITED = { revision: null, settled: false, chances: [], remark: "Working out the odds…", caveat: "" };

/** @type {Server.LiveOdds | null} null while they are off */
let odds = null;
let asking = false;

export function switchOdds() {
  if (odds) sendTo("odds/off", {}).catch(() => {}); // they stop by themselves when nobody asks
  odds = odds ? null : AWAITED;
  redraw();
}

const isFresh = () => odds?.revision === fight().revision;

async function keepUp() {
  asking = true;
  while (odds && !(odds.settled && isFresh())) {
    const latest = await fetchFrom("odds").catch((error) => ({ ...AWAITED, remark: asRefusal(error).message }));
    odds &&= latest;
    redraw();
    await pause(EVERY);
  }
  asking = false;
}

export const oddsButton = () =>
  button("Odds", switchOdds, {
    key: "odds",
    "aria-pressed": Boolean(odds),
    title: "The party's chances, for you alone",
  });

/** Those of an earlier step stay, marked as stale, until the new ones come. */
export function oddsPanel() {
  if (!odds) return null;
  if (!asking) keepUp();
  const stale = !isFresh() && odds.chances.length > 0;
  return h(
    "section",
    { class: "gm-odds", id: "odds", key: "odds", "aria-label": "Odds", "aria-busy": stale },
    odds.chances.map(({ title, share, text }) =>
      h(
        "div",
        {},
        h("span", {}, title),
        h("b", {}, text),
        h("span", { class: "gm-chance", style: { "--full": share } }),
      ),
    ),
    h("p", { class: "quiet" }, prose(stale ? "From before the last step. Renewing…" : odds.remark)),
    odds.caveat !== "" && h("details", { class: "quiet" }, h("summary", {}, "What is not played"), odds.caveat),
  );
}
