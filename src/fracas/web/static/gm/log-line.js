// What can be done about one line of the log: amend it, move it to another target, or undo to it.

import { token } from "../components/token.js";
import { button, form, input, submit } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { numbered } from "../shared/words.js";
import { field } from "./layout.js";
import { currentStory, isCurrent } from "./log-pages.js";
import { combatant, fight, openDialog, runAndClose } from "./state.js";

/** @param {number} back */
export const undoLabel = (back) => (back === 1 ? "Undo" : `Undo ${back} steps`);

/** @param {number} back */
export const undoCommand = (back) => (back === 1 ? "undo" : `undo ${back}`);

/**
 * The likeliest first: its own kind, then its side.
 * @param {string} name
 */
function others(name) {
  const side = combatant(name)?.side;
  /** @param {Server.CombatantView} who */
  const distance = (who) => Number(numbered(who.name).kind !== numbered(name).kind) + 2 * Number(who.side !== side);
  return fight()
    .view.combatants.filter((who) => who.name !== name)
    .sort((one, other) => distance(one) - distance(other));
}

/** @param {Server.Harm} harm */
function amending({ entry, who, amount, healing }) {
  /** @param {Server.CombatantView} other */
  const target = (other) =>
    button(
      [
        token(other, "small"),
        h("span", {}, other.name, h("small", { class: "quiet" }, other.hp !== null && `${other.hp}/${other.max_hp}`)),
      ],
      () => runAndClose(`amend ${entry} to ${quote(other.name)}`),
      { key: other.name, "aria-label": `Move to ${other.name}` },
    );
  const targets = others(who);
  return [
    form(
      { class: "log-amount", key: "amount" },
      (values) => runAndClose(`amend ${entry} ${values.amount}`),
      field(
        healing ? `Healing of ${who}` : `Damage dealt to ${who}`,
        input("amount", {
          type: "number",
          min: 0,
          required: true,
          value: amount,
          onfocus: (event) => event.currentTarget.select(),
        }),
      ),
      submit("Amend"),
    ),
    targets.length > 0 && [
      h("h3", { class: "caption" }, "Or move it to"),
      h("div", { class: "log-targets", key: "targets" }, targets.map(target)),
    ],
  ];
}

/** @param {Server.Harm} opened */
export function openHarm(opened) {
  const undos = fight().undos.length;
  openDialog(`Entry ${opened.entry}`, () => {
    // If a player has undone it, its number may be another line's by now.
    const undone = fight().entries < opened.entry || fight().undos.length !== undos;
    return undone ? h("p", {}, "The log has changed. Find the line there.") : amending(opened);
  });
}

/** @param {Server.StoryLine} opened */
export function openLine(opened) {
  openDialog(`Entry ${opened.number}`, () => {
    // Players may act meanwhile, which puts it more steps back, or undo it.
    const line = currentStory()
      ?.rounds.flatMap((round) => round.turns.flatMap((turn) => turn.lines))
      .find((each) => each.id === opened.id && each.text === opened.text);
    if (!line) return h("p", {}, "That line is no longer on this page of the log.");
    return [
      h("p", { class: "log-quoted" }, prose(line.text)),
      line.harm && amending(line.harm),
      h(
        "div",
        { class: "log-undoing", key: "undoing" },
        h("span", { class: "quiet" }, "Go back to just before this. Redo brings it all back."),
        button(undoLabel(line.back), () => runAndClose(undoCommand(line.back)), { disabled: !isCurrent() }),
      ),
    ];
  });
}
