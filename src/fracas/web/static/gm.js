// The GM's fight screen: its frame, and keeping it live.

import { h, patch, prose } from "./dom.js";
import { openAdd } from "./gm-add.js";
import { asksPanel } from "./gm-asks.js";
import { commandBar } from "./gm-command.js";
import { advance, onKey, openHelp } from "./gm-keys.js";
import { orderPanel } from "./gm-order.js";
import { openPost } from "./gm-post.js";
import { selectionPanel } from "./gm-selection.js";
import { actor, anyway, button, byId, closeDialog, combatant, form, line, menu, run, select, state, update, withModifier } from "./gm-state.js";
import { openFight, openPlayers, openSystem } from "./gm-table.js";
import { zoneMap } from "./map.js";
import { FIGHT, HOME, quote, send, watch } from "./server.js";
import { systemPicture } from "./system.js";
import { inRuns, logOf } from "./words.js";

const BANNERS = {
  stale: "Out of date: this fight can't be reached. Trying again…",
  gone: "This link no longer works, or the fight is gone.",
};

function topBar({ view, fight, undo, redo }) {
  const round = { ready: "Not started", running: `Round ${view.round}`, over: "Fight over" }[view.stage];
  return h("header", { class: "gm-top", key: "top" },
    h("a", { href: HOME }, "‹ Fights"),
    h("h1", {}, fight),
    h("strong", { id: "round" }, round),
    button(`System: ${view.props.name}`, openSystem, { id: "system", class: "gm-cut" }),
    button("Players", openPlayers),
    button("By post", () => openPost()),
    button("Lab", () => location.assign(`${HOME}/lab${location.search}`), { title: "Compare systems on this fight as it stands" }),
    button("Save or end", openFight),
    button("?", openHelp, { "aria-label": "Shortcuts and commands" }),
    button(undo ? `Undo: ${undo}` : "Undo", () => run("undo"), { id: "undo", class: "gm-cut", disabled: !undo, title: undo }),
    button("Redo", () => run("redo"), { disabled: !redo, title: redo }),
    button(view.stage === "ready" ? "Start" : "Next turn", advance, {
      id: "next", class: "primary", title: "N", disabled: view.stage === "over" || !view.combatants.length,
    }));
}

/** A fight ends only with `end`, so offer that once there is nobody left to fight. */
function ending({ stage, combatants, notices }) {
  const panel = (text, ...buttons) => h("div", { class: "panel gm-line gm-ending", id: "ending", key: "ending" }, h("b", { class: "gm-grow" }, text), buttons);
  if (stage === "over") return panel("The fight is over.", button("Save the party", openFight), h("a", { href: HOME }, "Start another"));
  const foes = combatants.filter((who) => who.side !== "party");
  const beaten = foes.length > 0 && foes.every((who) => who.status !== "up") && !notices.some((notice) => /^In round \d+:/.test(notice));
  return stage === "running" && beaten && panel("No foe is left standing.", button("End it here", () => run("end"), { class: "primary" }));
}

/** On a map, someone in no zone can neither move nor attack. */
function unplaced({ zones, combatants }) {
  const lost = zones.length ? combatants.filter((who) => who.zone === null && who.status === "up") : [];
  const offer = (side) => {
    const names = lost.filter((who) => who.side === side).map((who) => who.name);
    const place = ({ zone }) => run(names.map((name) => `place ${quote(name)} ${quote(zone)}`).join("\n"));
    return form({ class: "gm-line", key: side, "aria-label": `Place ${side}` }, place,
      h("span", { class: "gm-grow" }, h("b", {}, "In no zone: "), inRuns(names).join(", ")),
      menu({ name: "zone", "aria-label": "Zone" }, zones.map((zone) => zone.name)), h("button", {}, "Put them there"));
  };
  return lost.length > 0 && h("div", { class: "panel gm-asks gm-small", id: "unplaced", key: "unplaced" }, [...new Set(lost.map((who) => who.side))].map(offer));
}

function middle(snapshot) {
  const { view } = snapshot;
  const picture = systemPicture(view, { gm: true, onCommand: (text) => run(text) });
  const map = zoneMap(view, {
    selected: state.selected, offers: state.offers, actor: actor(), gm: true, compact: false,
    onSelect: (name, event) => select(name, withModifier(event)), onCommand: (text) => run(text),
  });
  const ahead = view.notices.filter((notice) => /^(From the next round|In round \d+|Waits its turn):/.test(notice));
  return h("div", { class: "gm-middle", key: "middle" },
    picture && h("div", { key: "system" }, picture),
    asksPanel(snapshot),
    ending(view),
    ahead.length > 0 && h("p", { class: "quiet gm-small", key: "ahead" }, ahead.join(" · ")),
    !view.combatants.length && h("section", { class: "panel gm-welcome", key: "welcome" },
      h("h2", {}, "Who is fighting?"),
      h("p", {}, "Add the party and their foes, pick a system, then press Start. A map is optional."),
      line(button("Add combatants", openAdd, { class: "primary" }), button("Pick a system", openSystem))),
    h("section", { class: "panel gm-map", key: "map", "aria-label": "Map", tabindex: 0 }, map),
    unplaced(view),
    h("section", { class: "panel gm-log", id: "log", key: "log", "aria-label": "Log", tabindex: 0 },
      h("div", { role: "log" }, logOf(snapshot).map(({ text, key, number }) => h("p", { key, class: !number && "undone" }, h("span", { class: "quiet" }, number), h("span", {}, prose(text)))))));
}

function draw() {
  const { snapshot, status, dialog, refusal } = state;
  patch(byId("screen"),
    BANNERS[status] && h("p", { class: "banner", role: "alert", key: "banner" }, BANNERS[status]),
    !snapshot && h("p", { class: "notice-page", key: "waiting" }, h("a", { href: HOME }, "Back to the fights")),
    snapshot && [
      topBar(snapshot),
      h("main", { class: "gm-main", key: "main" }, orderPanel(snapshot.view), middle(snapshot), selectionPanel(snapshot.view)),
      commandBar(),
    ]);
  // Close comes last, so that a dialog opens with its first field in focus.
  patch(byId("dialog"), dialog && h("div", { key: dialog.title, class: "gm-stack" },
    h("h2", { id: "dialog-title" }, dialog.title),
    refusal && h("p", { class: "refusal", role: "alert", key: "refusal" }, prose(refusal), " ", anyway()),
    dialog.body(),
    button("Close", closeDialog, { class: "gm-close", key: "close" })));
  if (snapshot) fetchOffers();
}

let offersFor = "";

async function fetchOffers() {
  const name = actor(), wanted = `${state.snapshot.revision} ${name}`;
  if (wanted === offersFor) return;
  offersFor = wanted;
  const lines = name ? await send(`options ${quote(name)}`).catch(() => []) : [];
  if (wanted === offersFor) update({ offers: lines.filter((each) => !each.startsWith("#")) });
}

function onSnapshot(snapshot) {
  const turned = snapshot.turn !== state.snapshot?.turn;
  state.snapshot = snapshot;
  state.selected = state.selected.filter(combatant);
  // The selection follows the turn, unless the GM is in the middle of doing something to it.
  const busy = state.dialog?.holdsSelection || byId("amount")?.value;
  if (turned && actor() && !busy) state.selected = [actor()];
  draw();
  if (turned) document.querySelector(".gm-row.up")?.scrollIntoView({ block: "nearest" });
}

document.title = `${FIGHT} · Fracas`;
addEventListener("redraw", draw);
addEventListener("keydown", onKey);
byId("dialog").addEventListener("cancel", closeDialog);
watch(onSnapshot, (status) => status !== state.status && update({ status }));
