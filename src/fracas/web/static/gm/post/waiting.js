// Whom the fight waits for, the turns that are queued, and what happens if nobody answers.

import { icon } from "../../components/icons.js";
import { token } from "../../components/token.js";
import { button, form, input, menu } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { quote } from "../../shared/server.js";
import { capital, moment } from "../../shared/words.js";
import { field, line } from "../layout.js";
import { combatant, fight, run } from "../state.js";

/** @type {[hours: number, label: string][]} */
const DEADLINES = [
  [0, "none"],
  [12, "12 hours"],
  [24, "1 day"],
  [48, "2 days"],
  [72, "3 days"],
  [168, "7 days"],
];

/** @param {Server.Wait} wait */
function waitRow({ who, to, what, since, due }) {
  const stop = () => run(`timeout ${to === "party" ? "party" : quote(who)}`);
  const one = to === "one" && combatant(who);
  const iconName = to === "gm" ? "person" : "party";
  return line(
    one ? token(one, "small") : icon(iconName),
    h(
      "span",
      { class: "gm-grow" },
      h("b", {}, to === "one" ? who : capital(who)),
      what && ` (${what})`,
      ` since ${moment(since)}`,
      due && `, until ${moment(due)}`,
    ),
    to !== "gm" && button("Stop waiting", stop, { "aria-label": `Stop waiting for ${who}` }),
  );
}

/** @param {Server.CombatantView} who */
const queuedRow = (who) =>
  line(
    token(who, "small"),
    h("span", { class: "gm-grow" }, h("b", {}, who.name), ` ${who.queued}`),
    button("Clear", () => run(`${quote(who.name)}: queue none`), { "aria-label": `Clear ${who.name}'s queued turn` }),
  );

/** @param {Server.CombatantView} who */
function standingOrder(who) {
  const verb = who.away ? "back" : "away";
  return form(
    { class: "gm-line", key: who.name },
    ({ order }) => run(`${quote(who.name)}: standing ${order || "none"}`),
    token(who, "small"),
    field(
      `${who.name}'s standing order`,
      input("order", { value: who.standing_order, placeholder: "none, so the turn is skipped" }),
    ),
    h("button", {}, "Set"),
    button(capital(verb), () => run(`${verb} ${quote(who.name)}`), { "aria-label": `${who.name} is ${verb}` }),
  );
}

export function waitingTab() {
  return () => {
    const { view } = fight();
    const { waits } = fight().details;
    const seconds = view.deadline ?? 0;
    const hours = seconds / 3600;
    const deadlines = [...DEADLINES];
    if (!deadlines.some(([each]) => each === hours)) deadlines.push([hours, `${seconds / 60} minutes`]);
    /** @param {On<HTMLSelectElement>} event */
    const onchange = ({ currentTarget: box }) => run(`deadline ${box.selectedOptions[0].text}`);
    const queued = view.combatants.filter((who) => who.queued);
    return [
      h("h3", { class: "caption" }, "Waiting for"),
      h("div", { class: "gm-preview", id: "waits" }, waits.length ? waits.map(waitRow) : "The fight is not running."),
      queued.length > 0 && [
        h("h3", { class: "caption", key: "queued heading" }, "Queued turns"),
        h("div", { class: "gm-preview", id: "queued", key: "queued" }, queued.map(queuedRow)),
      ],
      h("h3", { class: "caption", key: "silence" }, "If someone is silent"),
      field("Deadline, after which the standing order applies", menu({ value: String(hours), onchange }, deadlines)),
      view.combatants.filter((who) => who.side === "party").map(standingOrder),
    ];
  };
}
