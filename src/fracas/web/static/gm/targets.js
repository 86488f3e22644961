// The targets of the card in hand, each with its chances, and the choices that go with playing it.

import { icon } from "../components/icons.js";
import { presetButtons } from "../components/presets.js";
import { token } from "../components/token.js";
import { button, form, input, submit } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { capital, inRuns, joined } from "../shared/words.js";
import { attackWords, changeAim, pickTarget, playCard, slotOf, takesOne } from "./aim.js";
import { combatant, run, state, update } from "./state.js";

/** @typedef {import("./aim.js").Aim} Aim */

const EDGES = [
  ["adv", "Advantage"],
  ["dis", "Disadvantage"],
];

/**
 * Only what is certain reads 0% or 100%.
 * @param {number} chance
 */
function percent(chance) {
  const certain = chance < 1e-9 || chance > 1 - 1e-9;
  return `${certain ? Math.round(chance * 100) : Math.min(99, Math.max(1, Math.round(chance * 100)))}%`;
}

/**
 * "65% to hit", with a figure for each of a multiattack's weapons if they differ.
 * @param {Server.Prospect} prospect
 */
export function chancesOf({ rolls }) {
  return Object.entries({ attack: "to hit", save: "to fail" }).flatMap(([kind, words]) => {
    const figures = rolls.flatMap((each) => (each.kind === kind && each.chance !== null ? [percent(each.chance)] : []));
    return figures.length ? [{ figure: [...new Set(figures)].join("/"), words }] : [];
  });
}

/**
 * @param {Aim} aim
 * @param {Server.Prospect} prospect
 */
function target(aim, prospect) {
  const { name, kind, why_not, takes, rolls } = prospect,
    isZone = kind === "zone",
    who = isZone ? undefined : combatant(name);
  const reasons = [...new Set(rolls.flatMap((each) => each.reasons))].join("; ");
  const about = isZone ? inRuns(takes).join(", ") || "nobody" : reasons;
  // The card's own refusal is said once, above.
  const note = why_not && why_not !== aim.play.why_not ? why_not : about;
  const id = `aim-${kind}-${encodeURIComponent(name)}`;
  return button(
    [
      who ? token(who, "small") : icon("zone"),
      h(
        "span",
        { class: "gm-grow" },
        h("b", {}, name),
        h(
          "span",
          { id },
          chancesOf(prospect).map(({ figure, words }) => [" ", h("strong", {}, figure), ` ${words}`]),
          note && h("small", {}, " ", prose(note)),
        ),
      ),
    ],
    () => pickTarget(name, isZone),
    {
      key: `${kind} ${name}`,
      class: "gm-target",
      "data-barred": Boolean(why_not),
      "aria-label": aim.play.card ? name : attackWords(aim.play, name, String),
      "aria-describedby": id,
      "aria-pressed": isZone || takesOne(aim) ? null : aim.targets.includes(name),
    },
  );
}

/**
 * Until a card is picked, only the enemies whom it could hit are shown.
 * @param {Server.Prospect[]} prospects
 */
function shown(prospects) {
  const open = prospects.filter((each) => !each.why_not);
  if (!state.aim) return open.filter((each) => each.kind === "enemy");
  return [...open, ...prospects.filter((each) => each.why_not)];
}

/**
 * @param {Aim} aim
 * @param {Server.Prospect[]} prospects
 */
function hint(aim, prospects) {
  const { card } = aim.play,
    { most_targets: most, rays } = slotOf(aim) ?? {};
  if (card && !card.targets.length) return "";
  if (takesOne(aim)) return state.aim ? "Click a target here, in the order or on the map." : "Click a target.";
  const lone = card?.around_one && aim.targets.length === 1 && prospects.find(({ name }) => name === aim.targets[0]);
  if (lone) return `One name takes the melee around them: ${inRuns(lone.takes).join(", ") || "nobody"}.`;
  if (rays) return `${rays} to share among the targets.`;
  const pick = most ? `Pick up to ${most}.` : "Pick targets.";
  return joined([
    card?.around_one ? "Click a zone, or pick targets." : pick,
    !card?.needs_target && "A target is optional.",
  ]);
}

/** @param {Aim} aim */
function choices(aim) {
  const { card } = aim.play,
    slot = slotOf(aim);
  /**
   * @param {string} label
   * @param {Child} buttons
   */
  const group = (label, buttons) =>
    h("div", { key: label, class: "choice-row", role: "group", "aria-label": label }, buttons);
  return [
    card?.command &&
      card.levels.some((each) => each.level) &&
      group(
        "Slot",
        card.levels.map(({ level, left }) =>
          button(level ? `Level ${level} (${left})` : "Again, with no slot", () => changeAim({ level }), {
            "aria-pressed": level === slot?.level,
          }),
        ),
      ),
    (!card || (card.attacks && card.command)) &&
      group(
        "Add to the roll",
        EDGES.map(([edge, words]) =>
          button(words, () => changeAim({ edge: aim.edge === edge ? "" : edge }), {
            "aria-pressed": aim.edge === edge,
          }),
        ),
      ),
    card && presetButtons(card, run),
  ];
}

/** @param {Aim} aim */
function finish(aim) {
  const { card } = aim.play;
  if (!card?.command || (takesOne(aim) && card.needs_target)) return null;
  return [
    card.takes_amount &&
      input("amount", { type: "number", min: 1, required: true, "aria-label": "How much", placeholder: "Amount" }),
    submit(`${capital(card.verb)} ${card.name}`, {
      id: "play",
      key: "play",
      title: "G",
      disabled: card.needs_target && !aim.targets.length,
    }),
  ];
}

/**
 * @param {Aim} aim
 * @param {Server.Prospect[] | null} prospects
 */
export function targetsPanel(aim, prospects) {
  const { play } = aim,
    { card } = play;
  return form(
    {
      id: "targets",
      key: "targets",
      class: "gm-aim",
      "aria-label": "The card in hand",
      "data-picked": Boolean(state.aim),
    },
    ({ amount }) => playCard(aim, aim.targets, amount),
    h(
      "div",
      { class: "gm-line gm-small", key: "head" },
      h(
        "p",
        { class: "gm-grow" },
        h("b", {}, capital(play.name || "attack")),
        " ",
        h("span", { class: "quiet" }, hint(aim, prospects ?? [])),
      ),
      choices(aim),
      finish(aim),
      state.aim && button("Put down", () => update({ aim: null }), { key: "down", class: "plain", title: "Esc" }),
    ),
    card && h("p", { key: "text", class: "quiet" }, card.text),
    card && !card.played && h("p", { key: "hand" }, "Fracas only spends its use. You play the rest by hand."),
    play.why_not && h("p", { key: "why", class: "refusal" }, prose(play.why_not)),
    h(
      "div",
      { class: "gm-targets", key: "list", role: "group", "aria-label": "Targets", "data-roam": true },
      shown(prospects ?? []).map((each) => target(aim, each)),
    ),
  );
}
