// The middle of the GM screen: what needs attention now, then the map and the log.

import { follow } from "../components/map/follow.js";
import { zoneMap } from "../components/map/map.js";
import { plan } from "../components/map/plan.js";
import { systemPicture } from "../components/system.js";
import { button, form, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { last } from "../shared/lists.js";
import { HOME, quote } from "../shared/server.js";
import { inRuns } from "../shared/words.js";
import { isAiming } from "./aim.js";
import { asksPanel } from "./asks.js";
import { offersOf } from "./fetched.js";
import { logPanel } from "./log.js";
import { pictureButton } from "./picture.js";
import { resultCard } from "./result.js";
import { openSaveOrEnd } from "./save-or-end.js";
import { setupPanel } from "./setup.js";
import { actor, run, runInTurn, select, state, withModifier } from "./state.js";
import { turnPanel } from "./turn.js";

/** @param {Server.Details["empty_turns"][number]} turn */
const emptyTurn = ({ who, condition, done }) =>
  h(
    "div",
    { class: "panel gm-line gm-ending gm-empty-turn", key: `empty ${who}` },
    h("b", { class: "gm-grow" }, `${who} is ${condition}, and can't act.`),
    button("Done", () => runInTurn(done), { class: "primary" }),
  );

/**
 * A fight ends only with `end`, so offer that once there is nobody left to fight.
 * @param {Shown} shown
 */
function ending({ view, details }) {
  const { stage, combatants } = view;
  /**
   * @param {string} text
   * @param {...Child} buttons
   */
  const panel = (text, ...buttons) =>
    h(
      "div",
      { class: "panel gm-line gm-ending", id: "ending", key: "ending" },
      h("b", { class: "gm-grow" }, text),
      buttons,
    );
  if (stage === "over")
    return panel(
      "The fight is over.",
      button("Save the party", openSaveOrEnd),
      h("a", { href: HOME }, "Start another"),
    );
  const foes = combatants.filter((who) => who.side !== "party");
  const beaten =
    foes.length > 0 && foes.every((who) => who.status !== "up") && !details.planned.some((each) => each.round !== null);
  return (
    stage === "running" &&
    beaten &&
    panel(
      "No foe is left standing.",
      button("End it here", () => run("end"), { class: "primary" }),
    )
  );
}

/**
 * On a map, someone in no zone can neither move nor attack.
 * @param {Server.View} view
 */
function unplaced({ zones, combatants }) {
  const lost = zones.length ? combatants.filter((who) => who.zone === null && who.status === "up") : [];
  /** @param {string} side */
  const offer = (side) => {
    const names = lost.filter((who) => who.side === side).map((who) => who.name);
    /** @param {Values} values */
    const place = ({ zone }) => run(names.map((name) => `place ${quote(name)} ${quote(zone)}`).join("\n"));
    return form(
      { class: "gm-line", key: side, "aria-label": `Place ${side}` },
      place,
      h("span", { class: "gm-grow" }, h("b", {}, "In no zone: "), inRuns(names).join(", ")),
      menu(
        { name: "zone", "aria-label": "Zone" },
        zones.map((zone) => zone.name),
      ),
      h("button", {}, "Put them there"),
    );
  };
  return (
    lost.length > 0 &&
    h(
      "div",
      { class: "panel gm-asks gm-small", id: "unplaced", key: "unplaced" },
      [...new Set(lost.map((who) => who.side))].map(offer),
    )
  );
}

/** @param {Server.Planned[]} planned */
function plannedLine(planned) {
  return (
    planned.length > 0 &&
    h(
      "div",
      { class: "gm-line gm-small", id: "ahead", key: "ahead" },
      planned.map(({ when, round, what }) => [
        h("span", { class: "quiet" }, `${when}: ${what.join("; ")}`),
        round !== null &&
          button("Call off", () => run(`wave ${round}: none`), { "aria-label": `Call off round ${round}` }),
      ]),
    )
  );
}

/** @param {Server.Snapshot} snapshot */
export function middle(snapshot) {
  const { view, details } = snapshot;
  const picture = systemPicture(snapshot, runInTurn);
  const selected = (isAiming() && state.aim?.targets) || state.selected;
  follow(view, last(selected));
  const map = zoneMap(view, {
    selected,
    offers: isAiming() ? [] : offersOf(actor()),
    actor: actor(),
    gm: true,
    compact: false,
    plan,
    picture: () => pictureButton("map"),
    onSelect: (name, event) => select(name, withModifier(event)),
    onCommand: (text) => run(text),
  });
  return h(
    "div",
    { class: "gm-middle", key: "middle" },
    picture &&
      h(
        "div",
        { key: "system", "data-only-bands": picture.querySelector(":scope > .sys-bands:only-child") !== null },
        picture,
      ),
    asksPanel(details.asks),
    details.empty_turns.map(emptyTurn),
    ending(snapshot),
    plannedLine(details.planned),
    turnPanel(view) ?? (view.stage === "ready" && setupPanel(view)),
    h(
      "section",
      { class: view.zones.length ? "panel gm-map" : "panel gm-map bare", key: "map", "aria-label": "Map", tabindex: 0 },
      map,
    ),
    unplaced(view),
  );
}

/** @param {Server.Snapshot} snapshot */
export const storyColumn = (snapshot) =>
  h("div", { class: "gm-story", key: "story" }, resultCard(snapshot), logPanel(snapshot));
