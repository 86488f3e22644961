// A player's phone: their sheet above, and what they can do now under their thumb.

import { h, patch, prose } from "../shared/dom.js";
import { sure } from "../shared/sure.js";
import "../shared/double-click.js";
import { icon } from "../components/icons.js";
import { notice, staleBanner } from "../components/overview.js";
import { button } from "../shared/controls.js";
import { remark } from "../shared/remark.js";
import { asRefusal, onVerdict, send, watch } from "../shared/server.js";
import { buzz } from "./buzz.js";
import { dock } from "./dock.js";
import { heading, stillUp } from "./heading.js";
import { onDemand } from "./lazy.js";
import { catchUp, dismissNews, lookAway, newsPanel } from "./news.js";
import { sheet } from "./sheet.js";

const TABS = { Sheet: "person", Map: "map", Fight: "party" };
const LOG_LINES = 20;
const withMap = onDemand(() => import("./map.js"), "components/map/map.css");
const withProps = onDemand(() => import("../components/system.js"), "components/system.css", "components/dice.css");
const withOrder = onDemand(() => import("./order.js"), "phone/order.css");

const sending = new Set();
/** @type {HTMLButtonElement | null} */
let tapped = null;
/** @type {string[]} The answer to the last command, which may come before the view that logs it. */
let toldLines = [];
/** @type {Server.Snapshot | null | undefined} */
let snapshot;
/** @type {LinkStatus} */
let status = "live";

/** @type {Phone.Page} */
const phone = {
  actor: null,
  always: false,
  tab: "Sheet",
  menu: null,
  held: null,
  draft: null,
  proposed: null,
  refusal: "",
  told: "",
  verdict: "",

  show(change) {
    Object.assign(
      phone,
      { proposed: null, refusal: "", told: "", verdict: "" },
      "menu" in change && { draft: null, held: null },
      change,
    );
    render();
  },

  redraw: render,
  isSending: () => sending.size > 0,

  async run(text, guard = {}) {
    if (sending.has(text)) {
      remark("That is already on its way.");
      return false;
    }
    sending.add(text);
    dismissNews();
    const { menu, held } = phone;
    const pressed = tapped;
    tapped = null;
    pressed?.setAttribute("aria-busy", "true");
    render();
    try {
      const { told } = await send(text, guard);
      toldLines = told;
      const movedOn = phone.menu !== menu || phone.held !== held;
      phone.show({ told: told.join(" "), ...(!movedOn && { menu: null }) });
      return true;
    } catch (error) {
      const { stale, message } = asRefusal(error);
      if (stale) remark(`${message} Nothing more was done.`);
      else phone.show({ refusal: message });
      return false;
    } finally {
      sending.delete(text);
      pressed?.removeAttribute("aria-busy");
      render();
    }
  },
};

/**
 * @param {Server.Snapshot} snapshot
 * @param {boolean} inSight
 */
function wholeFight(snapshot, inSight) {
  const log = snapshot.details.log.slice(-LOG_LINES).reverse();
  return [
    h(
      "div",
      { key: "system", class: "phone-props" },
      inSight && withProps(render, ({ systemPicture }) => systemPicture(snapshot)),
    ),
    h("h2", { class: "caption" }, "Order"),
    h("div", { key: "order" }, inSight && withOrder(render, ({ order }) => order(snapshot.view))),
    log.length > 0 && h("h2", { class: "caption" }, "Latest first"),
    h(
      "ol",
      { key: "log", id: "log", class: "latest" },
      log.map(({ text, id }) => h("li", { key: id }, prose(text))),
    ),
  ];
}

/** @param {Server.Snapshot} snapshot */
function fight(snapshot) {
  const tabs = Object.entries(TABS).filter(([name]) => name !== "Map" || snapshot.view.zones.length);
  const tab = tabs.some(([name]) => name === phone.tab) ? phone.tab : "Sheet";
  /**
   * Each scrolls by itself, and so keeps its place.
   * @param {string} name
   * @param {...Child} content
   */
  const part = (name, ...content) =>
    h("section", { key: name, class: "sheet", "aria-label": name, tabindex: 0, hidden: name !== tab }, content);
  return [
    heading(snapshot),
    h(
      "nav",
      { key: "tabs", class: "tabs" },
      tabs.map(([name, sign]) =>
        button([icon(sign), name], () => phone.show({ tab: name }), { key: name, "aria-pressed": name === tab }),
      ),
    ),
    h(
      "main",
      { key: "fight" },
      part("Sheet", newsPanel(render), sheet(snapshot, phone)),
      tab === "Map" &&
        part(
          "Map",
          withMap(render, ({ phoneMap }) => phoneMap(snapshot, phone)),
        ),
      part("Fight", wholeFight(snapshot, tab === "Fight")),
    ),
    dock(snapshot, phone),
  ];
}

function render() {
  if (snapshot) document.title = `${snapshot.you} · Fracas`;
  patch(document.body, staleBanner(status), notice(snapshot, status) ?? fight(sure(snapshot)));
}

/**
 * What came of the GM's ruling on this player's turn. The log is too far down the page to be seen.
 * @param {Server.Snapshot | null} latest
 */
function ruling(latest) {
  if (!snapshot?.details.asks.some((ask) => ask.to === "gm")) return "";
  if (!latest?.mine.some((name) => latest.view.up.includes(name))) return "";
  const seen = snapshot.entries;
  return latest.details.log
    .filter(({ number }) => number !== null && number > seen)
    .map(({ text }) => text)
    .join(" ");
}

/**
 * Whether something has happened since what the player was last told.
 * @param {Server.Snapshot | null} latest
 */
const isOvertaken = (latest) =>
  latest?.details.log.some(
    ({ number, text }) => Number(number) > Number(snapshot?.entries) && !toldLines.includes(text),
  );

/** @param {Server.Snapshot} snapshot */
const isCalled = (snapshot) => stillUp(snapshot).length > 0 || snapshot.my_asks.length > 0;

// Safari gives a tapped button no focus, so this is how to know which one sent a command.
addEventListener("click", ({ target }) => (tapped = target instanceof Element ? target.closest("button") : null), true);
onVerdict(({ words }) => phone.show({ verdict: words }));
watch(
  (latest) => {
    if (latest?.turn !== snapshot?.turn) Object.assign(phone, { proposed: null, refusal: "", told: "" });
    else phone.told = ruling(latest) || (isOvertaken(latest) ? "" : phone.told);
    if (
      latest &&
      snapshot &&
      !sending.size &&
      isCalled(latest) &&
      !(isCalled(snapshot) && latest.turn === snapshot.turn)
    )
      buzz();
    snapshot = latest;
    if (latest) catchUp(latest.view, render);
    render();
  },
  (latest) => {
    status = latest;
    if (status === "stale") lookAway();
    render();
  },
);
render();
