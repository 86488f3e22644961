// The GM's fight screen: its frame, and keeping it live.

import { button } from "../shared/controls.js";
import { find, h, patch, prose } from "../shared/dom.js";
import { isFetching } from "./fetched.js";
import "../shared/double-click.js";
import { icon } from "../components/icons.js";
import { trapKeys } from "../shared/modal.js";
import { FIGHT, fetchFrom, HOME, onVerdict, watch } from "../shared/server.js";
import { showPickedCard } from "./aim.js";
import { commandBar } from "./command.js";
import { advance, onKey, openHelp } from "./keys.js";
import { showLatest } from "./log.js";
import { middle, storyColumn } from "./middle.js";
import { orderPanel } from "./order.js";
import { openPlayers } from "./players.js";
import { openPost } from "./post.js";
import { checkReplay, isReplaying } from "./replay.js";
import { openRest } from "./rest.js";
import { roam } from "./roam.js";
import { openSaveOrEnd } from "./save-or-end.js";
import { selectionPanel } from "./selection.js";
import {
  actor,
  amountBox,
  anywayButton,
  byId,
  closeDialog,
  combatant,
  commandBox,
  run,
  state,
  update,
} from "./state.js";
import { openSystem } from "./system.js";

/** @type {Record<string, string>} */
const BANNERS = {
  stale: "Out of date: this fight can't be reached. Trying again…",
  gone: "This link no longer works, or the fight is gone.",
};

/**
 * @param {string} sign
 * @param {string} text
 * @param {() => unknown} action
 * @param {Props<HTMLButtonElement>} [props]
 */
const tool = (sign, text, action, props) => button([icon(sign), text], action, { class: "plain", ...props });

/** @param {Server.Snapshot} snapshot */
function topBar(snapshot) {
  const { view, fight } = snapshot;
  const { undo, redo } = snapshot.details;
  const replaying = isReplaying(snapshot);
  const onward = replaying ? "Next step" : "Next turn";
  const round = { ready: "Not started", running: `Round ${view.round}`, over: "Fight over" }[view.stage];
  return h(
    "header",
    { class: "gm-top", key: "top" },
    h("a", { href: HOME }, "‹ Fights"),
    h("h1", {}, fight),
    h("strong", { id: "round" }, round),
    button(`System: ${view.props.name}`, openSystem, { id: "system", class: "gm-cut plain" }),
    tool("party", "Players", openPlayers),
    tool("post", "By post", () => openPost()),
    tool("odds", "Lab", () => location.assign(`${HOME}/lab${location.search}`), {
      title: "Compare systems on this fight as it stands",
    }),
    tool("rest", "Rest", openRest),
    tool("book", "Save or end", openSaveOrEnd),
    button("?", openHelp, { class: "plain", "aria-label": "Shortcuts and commands" }),
    button(undo ? `Undo: ${undo}` : "Undo", () => run("undo"), {
      id: "undo",
      class: "gm-cut",
      disabled: !undo,
      title: snapshot.undo,
    }),
    button("Redo", () => run("redo"), { disabled: !redo, title: snapshot.redo }),
    button(view.stage === "ready" ? "Start" : onward, advance, {
      id: "next",
      class: "primary",
      title: replaying ? `N. The replay goes on with: ${redo}` : "N",
      disabled: view.stage === "over" || !view.combatants.length,
    }),
  );
}

/** @type {string | undefined} Another's hit points are at the top of the panel, however far this one was read. */
let lastSelected;

function draw() {
  const { snapshot, status, dialog, refusal, verdict } = state;
  patch(
    byId("screen"),
    BANNERS[status] && h("p", { class: "banner", role: "alert", key: "banner" }, BANNERS[status]),
    !snapshot && h("p", { class: "notice-page", key: "waiting" }, h("a", { href: HOME }, "Back to the fights")),
    snapshot && [
      topBar(snapshot),
      h(
        "main",
        { class: "gm-main", key: "main", "data-map": snapshot.view.zones.length > 0 },
        orderPanel(snapshot),
        middle(snapshot),
        storyColumn(snapshot),
        selectionPanel(snapshot.view),
      ),
      commandBar(),
    ],
  );
  // Close comes last, so that a dialog opens with its first field in focus.
  patch(
    byId("dialog"),
    dialog &&
      h(
        "div",
        { key: dialog.title, class: "gm-stack" },
        h("h2", { id: "dialog-title" }, dialog.title),
        refusal && h("p", { class: "refusal", role: "alert", key: "refusal" }, prose(refusal), " ", anywayButton()),
        verdict && h("p", { class: "gm-hint", role: "status", key: "verdict" }, verdict),
        dialog.body(),
        button("Close", closeDialog, { class: "gm-close", key: "close" }),
      ),
  );
  find("#turn")?.setAttribute("aria-busy", String(isFetching()));
  if (snapshot) showPickedCard();
  if (state.selected[0] !== lastSelected) find("#selection")?.scrollTo(0, 0);
  lastSelected = state.selected[0];
}

/** If it fails, the next snapshot tries again. */
async function fetchCatalog() {
  state.catalog = await fetchFrom("catalog").catch(() => state.catalog);
}

/** @param {Server.Snapshot | null} snapshot */
function onSnapshot(snapshot) {
  if (!snapshot) return; // only a player's is ever missing
  if (!state.catalog) fetchCatalog().then(draw);
  checkReplay(snapshot);
  const before = state.snapshot && `${state.snapshot.turn} ${actor()}`;
  // Whoever was picked from a group is not remembered into another turn.
  if (snapshot.turn !== state.snapshot?.turn) state.actor = null;
  state.snapshot = snapshot;
  const turned = before !== `${snapshot.turn} ${actor()}`;
  if (state.aim && (turned || !combatant(state.aim.who))) state.aim = null;
  if (state.aim)
    state.aim.targets = state.aim.targets.filter(
      (name) => combatant(name) || snapshot.view.zones.some((zone) => zone.name === name),
    );
  state.selected = state.selected.filter(combatant);
  // The selection follows the turn, unless the GM is in the middle of doing something to it.
  const busy = state.dialog?.holdsSelection || amountBox()?.value || state.shifting;
  state.shifting = false;
  const acting = actor();
  if (turned && acting && !busy) state.selected = [acting];
  draw();
  if (turned) document.querySelector("#order .up")?.scrollIntoView({ block: "nearest" });
}

document.title = `${FIGHT} · Fracas`;
addEventListener("redraw", draw);
addEventListener("stepped", showLatest);
addEventListener("keydown", onKey);
addEventListener("keydown", roam);
trapKeys(byId("dialog"), closeDialog);
onVerdict(({ text, counted, words }) => {
  // It was put back there, to be sent again.
  if (counted && commandBox().value === text) commandBox().value = "";
  update({ refusal: "", verdict: words });
});
// First, since a condition's name is completed as fast as it is typed, and Start can be pressed at once.
await Promise.all([fetchCatalog(), checkReplay(null)]);
watch(onSnapshot, (status) => status !== state.status && update({ status }));
