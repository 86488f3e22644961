// The bottom of a phone: what is open, what can be called out, a few menus, and End turn.

import { callOutButtons } from "../components/call-outs.js";
import { icon } from "../components/icons.js";
import { button } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { acting, askedOf, GROUPS, sentenceOf } from "./acting.js";
import { onDemand } from "./lazy.js";

const LATEST = 3; // lines of the log: an attack, its damage and the harm
const DRAWER = "phone/drawer.css";
const withAsks = onDemand(() => import("./asks.js"), DRAWER, "components/dice.css");
const withCard = onDemand(() => import("./held-card.js"), DRAWER);
const withMenus = onDemand(() => import("./menus.js"), DRAWER);
const withPlan = onDemand(() => import("./plan.js"), DRAWER);
const withCharacter = onDemand(() => import("./own-character.js"), DRAWER, "components/character-form.css");

/** @type {Record<string, string>} */
const SIGNS = { Move: "move", React: "reaction", Pass: "next", Plan: "time", Health: "hp", More: "more" };

/**
 * @param {string} name
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
function opened(name, snapshot, phone) {
  const { who, offers } = acting(snapshot, phone);
  const { redraw } = phone;
  if (phone.held !== null) return withCard(redraw, ({ heldCard }) => heldCard(snapshot, phone));
  if (name === "Plan") return withPlan(redraw, ({ planMenu }) => planMenu(snapshot, who, phone));
  if (name === "Character") return withCharacter(redraw, ({ ownCharacter }) => ownCharacter(snapshot, phone));
  return withMenus(redraw, ({ menu }) => menu(name, offers, who, snapshot, phone));
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function dock(snapshot, phone) {
  const { view, details, mine, you, turn } = snapshot;
  const { actor, who, able, offers } = acting(snapshot, phone);
  const deeds = Object.keys(GROUPS).filter((name) => offers.some(({ verb }) => GROUPS[name].includes(verb)));
  // In their own turn the row is full, and Plan is under More.
  const plan = offers.length || view.stage === "over" ? [] : ["Plan"];
  const groups = [...deeds, ...plan, "Health", "More"];
  const always = ["Plan", "Character", "attack", "ability"];
  const open = [...groups, ...always, ...offers.map(({ verb }) => verb)].find((name) => name === phone.menu);
  const [done, stand] = ["done", "stand"].map((verb) => offers.find((offer) => offer.verb === verb));
  const proposed = offers.find((offer) => offer.command === phone.proposed);
  const calls = details.call_outs;
  // Off their turn, this is how they follow the fight, and see what a reaction would answer.
  const latest = details.log.slice(offers.length && !calls.length ? Infinity : -LATEST).map(({ text }) => text);
  const news = askedOf(snapshot).length && !calls.length ? "" : latest.join(" ");
  const told = open ? "" : phone.told || news;
  /**
   * @param {string} label
   * @param {string} command
   * @param {Guard} [guard]
   */
  const sends = (label, command, guard) =>
    button(label, () => phone.run(command, guard), { key: command, class: "primary" });
  /**
   * @param {string} label
   * @param {...Child} buttons
   */
  const row = (label, ...buttons) =>
    h("div", { key: label, class: "buttons", role: "group", "aria-label": label }, buttons);
  /** @param {string} name */
  const pick = (name) => phone.show({ actor: { name, turn, able: able.join() }, menu: null });
  return h(
    "footer",
    { key: "dock", class: "dock" },
    h("p", { key: "sending", id: "sending", role: "status" }, phone.isSending() && "On its way…"),
    h(
      "div",
      // A new key for each thing that is opened, so that it starts at the top.
      { key: `open ${phone.held}`, class: "choices" },
      askedOf(snapshot).length > 0 && withAsks(phone.redraw, ({ asks }) => asks(snapshot, phone)),
      proposed &&
        row(
          `What ${actor} does`,
          sends(sentenceOf(proposed), proposed.command, { turn }),
          button("Cancel", () => phone.show({})),
        ),
      open &&
        h(
          "div",
          { key: `${open} ${actor}`, class: "menu", role: "group", "aria-label": open },
          opened(open, snapshot, phone),
        ),
    ),
    h("p", { key: "told", class: "told", role: "status", tabindex: told ? 0 : null }, told && prose(told)),
    h("p", { key: "verdict", id: "verdict", role: "status", tabindex: phone.verdict ? 0 : null }, phone.verdict),
    h("p", { key: "refusal", class: "refusal", role: "alert" }, phone.refusal && prose(phone.refusal)),
    calls.length > 0 && row("Call out", callOutButtons(calls, mine.length > 1, phone.run)),
    mine.length > 1 &&
      row(
        "Character",
        mine.map((name) => button(name, () => pick(name), { key: name, "aria-pressed": name === actor })),
      ),
    stand && !open && sends("Stand up", stand.command, { turn }),
    who.delaying && sends("Take my turn now", `resume ${quote(actor)}`),
    who.readied && !view.up.includes(actor) && sends("Use my readied action", `trigger ${quote(actor)}`),
    h(
      "div",
      { key: "groups", class: "last-row" },
      h(
        "div",
        { class: "groups" },
        groups.map((name) =>
          button([icon(SIGNS[name]), name], () => phone.show({ menu: name === open ? null : name }), {
            key: name,
            "aria-expanded": name === open,
          }),
        ),
      ),
      button(actor === you ? "End turn" : `End ${actor}'s turn`, () => done && phone.run(done.command, { turn }), {
        id: "done",
        class: done && "primary",
        disabled: !done,
      }),
    ),
  );
}
