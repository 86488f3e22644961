// The read-only view for a TV.

import { icon } from "../components/icons.js";
import { zoneMap } from "../components/map/map.js";
import { plan } from "../components/map/plan.js";
import { awaited, crowd, headline, notice, roundName, staleBanner, waitingFor } from "../components/overview.js";
import { systemPicture } from "../components/system.js";
import { token } from "../components/token.js";
import { find, findAll, h, patch, prose } from "../shared/dom.js";
import { watch } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { conditionsOf, lineup } from "./lineup.js";
import { lastRolls } from "./rolls.js";

const MOST_TOKENS = 4;

/** @type {Server.Snapshot | null | undefined} */
let snapshot;
/** @type {LinkStatus} */
let status = "live";

/**
 * Who goes after this turn, in a few words. Nothing, if nobody can say.
 * @param {Shown} shown
 */
function whoIsNext({ view, details: { next_up: next } }) {
  if (!next) return "";
  if (next.who.length) return `Next: ${crowd(view, next.who)}${next.next_round ? `, in round ${view.round + 1}` : ""}`;
  if (next.next_round) return `Next: round ${view.round + 1}`;
  return view.props.mechanism === "bag" ? "Next: a draw from the bag" : "";
}

/**
 * Who is up, what is awaited, and who is next.
 * @param {Shown} shown
 */
function spotlight(shown) {
  const { view, details } = shown;
  /** @param {string[]} names */
  const firstOf = (names) => view.combatants.filter((who) => names.includes(who.name)).slice(0, MOST_TOKENS);
  const [up, next] = [firstOf(view.up), firstOf(details.next_up?.who ?? [])];
  const aside = view.up.length ? waitingFor(details.asks) : awaited(details.asks);
  const signs = up.length === 1 ? conditionsOf(up[0]) : [];
  const coming = whoIsNext(shown);
  const stageIcon = view.stage === "over" ? "morale" : "engage";
  return h(
    "header",
    { class: "panel fitted tv-spotlight", key: "spotlight" },
    h("p", { class: "tv-round" }, roundName(view)),
    h(
      "div",
      { class: "tv-up", key: `up ${view.up}`, "data-several": up.length > 1 },
      up.length ? up.map((who) => token(who, "huge", { up: true })) : icon(stageIcon),
    ),
    h("h1", { "aria-live": "polite" }, headline(shown)),
    signs.length > 0 &&
      h(
        "p",
        { class: "tv-conditions", key: "conditions" },
        signs.map((sign) => h("span", { class: "chip" }, icon(sign), ` ${sign}`)),
      ),
    aside && h("p", { class: "tv-aside", key: "aside" }, aside),
    coming &&
      h(
        "p",
        { class: "tv-next", key: "next" },
        next.map((who) => token(who, "tiny")),
        h("span", {}, coming),
      ),
  );
}

/** @param {Shown} shown */
function fight(shown) {
  const { view, details } = shown;
  const mapped = view.zones.length > 0;
  const rolled = details.rolls.map((roll) => roll.text);
  const log = details.log
    .slice(mapped && rolled.length ? -3 : -6)
    .map(({ text, id }) => h("li", { key: id, class: rolled.includes(text) ? "for-readers" : null }, prose(text)));
  const order = lineup(shown);
  const props = systemPicture(shown);
  return h(
    "main",
    {
      key: "fight",
      class: "tv",
      "data-mapped": mapped,
      "data-blank": !(mapped || props || log.length),
      "data-silent": !log.length,
      "data-crowd": order.childElementCount > 12,
    },
    view.combatants.length > 0 && h("div", { key: "order", class: "fitted tv-order" }, order),
    spotlight(shown),
    h(
      "div",
      { key: "scene", class: "tv-scene" },
      props && h("div", { key: "system", class: "panel fitted tv-props" }, props),
      mapped &&
        h(
          "div",
          { key: "map", class: "fitted tv-map" },
          zoneMap(view, { selected: [], offers: [], actor: null, gm: false, compact: false, plan }),
        ),
    ),
    h(
      "div",
      { key: "news", class: "panel fitted tv-news" },
      h("div", { id: "rolls" }, lastRolls(details.rolls)),
      h("ol", { id: "log" }, log),
    ),
  );
}

// Nobody can scroll a TV, so each box takes the largest type at which all of it shows.
function fit() {
  // What is on its way in would count as not fitting.
  const moving = document.getAnimations().map((each) => ({ each, at: each.currentTime }));
  for (const { each } of moving) each.finish();
  for (const box of findAll(".fitted")) {
    for (let scale = 1; scale > 0.3; scale *= 0.95) {
      box.style.setProperty("--scale", String(scale));
      if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) break;
    }
  }
  // An order too long for even the smallest type shows the part that is being played.
  find("#order [aria-current]")?.scrollIntoView({ block: "nearest" });
  for (const { each, at } of moving) {
    each.play();
    each.currentTime = at;
  }
}

function render() {
  patch(document.body, staleBanner(status), notice(snapshot, status) ?? fight(sure(snapshot)));
  fit();
}

addEventListener("resize", fit);
watch(
  (latest) => {
    snapshot = latest;
    render();
  },
  (latest) => {
    status = latest;
    render();
  },
);
render();
