// What the GM screen knows, and the few ways in which its parts change that.

import { button } from "../shared/controls.js";
import { hideModal, showModal } from "../shared/modal.js";
import { remark } from "../shared/remark.js";
import { asRefusal, quote, reachable, send, Unreachable } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { isOut } from "../shared/words.js";
import { inReplay, isReplaying } from "./replay.js";

/**
 * @typedef {object} State
 * @property {Server.Snapshot | null} snapshot
 * @property {Server.Catalog | null} catalog
 * @property {LinkStatus | "connecting"} status
 * @property {string[]} selected
 * @property {string | null} actor the last to be selected while up
 * @property {string[]} passedOver the questions that were open when the GM last selected someone
 * @property {import("./aim.js").Aim | null} aim the card that the GM has picked
 * @property {boolean} shifting whether the selection is being moved a place, and may be moved again
 * @property {string} refusal
 * @property {Sent | null} refused the line behind it, if `force` would carry that out
 * @property {string[]} told an answer that is not in the log
 * @property {string} verdict whether a command that got no answer counted
 * @property {{title: string, body: () => Child, holdsSelection: boolean} | null} dialog
 */

/** @typedef {{text: string, guard: Guard}} Sent */

/** @type {State} */
export const state = {
  snapshot: null,
  catalog: null,
  status: "connecting",
  selected: [],
  actor: null,
  passedOver: [],
  aim: null,
  shifting: false,
  refusal: "",
  refused: null,
  told: [],
  verdict: "",
  dialog: null,
};

/** The latest snapshot. Nothing that calls this is drawn before the first. */
export const fight = () => sure(state.snapshot);

export const redraw = () => dispatchEvent(new Event("redraw"));

/** @param {string} id */
export const byId = (id) => sure(document.getElementById(id));

export const commandBox = () => /** @type {HTMLInputElement} */ (byId("command"));

/** It is there only while someone is selected. */
export const amountBox = () => /** @type {HTMLInputElement | null} */ (document.getElementById("amount"));

/** @type {WeakMap<Server.View, Map<string | null, Server.CombatantView>>} */
const casts = new WeakMap();

/** @param {string | null} name */
export function combatant(name) {
  const { view } = fight();
  if (!casts.has(view)) casts.set(view, new Map(view.combatants.map((who) => [who.name, who])));
  return casts.get(view)?.get(name);
}

export const stillInTheFight = () =>
  fight()
    .view.combatants.filter((who) => !isOut(who))
    .map((who) => who.name);

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  redraw();
}

/**
 * Do something that the server may refuse, and say whether it was done.
 * @param {() => unknown} action
 * @param {Sent | null} [sent]
 */
export async function attempt(action, sent = null) {
  try {
    await action();
    update({ refusal: "" });
    return true;
  } catch (error) {
    const { stale, forcible, message } = asRefusal(error);
    if (stale) remark(`${message} Nothing more was done.`);
    else update({ refusal: message, refused: forcible && !sent?.text.includes("\n") ? sent : null });
    if (error instanceof Unreachable) reachable().then(() => state.refusal === message && update({ refusal: "" }));
    return false;
  }
}

/**
 * Send lines as one step, and say whether they were done.
 * @param {string} text
 * @param {Guard} [guard]
 */
export async function run(text, guard = {}) {
  let calledOff = false;
  const { aim } = state;
  const done = await attempt(
    async () => {
      const meant = isReplaying(fight()) ? await inReplay(text) : text;
      calledOff = meant === null;
      if (meant === null) return;
      state.verdict = "";
      const { told, looked } = await send(meant, meant === text ? guard : {});
      state.told = looked ? told : [];
      if (looked) return;
      if (state.aim === aim) state.aim = null;
      dispatchEvent(new Event("stepped"));
    },
    { text, guard },
  );
  return done && !calledOff;
}

/**
 * For what ends a turn. It is tied to the turn on screen, so that it never ends one unseen.
 * @param {string} text
 */
export const runInTurn = (text) => run(text, { turn: fight().turn });

/** @param {(name: string) => string} line */
export const runForEach = (line) => run(state.selected.map((name) => line(quote(name))).join("\n"));

/** Who would act if the GM gave an order now. */
export function actor() {
  const { up, acting } = fight().view;
  return [state.actor, acting, up[0]].find((name) => name && up.includes(name)) ?? null;
}

/**
 * With `several`, it joins or leaves the selection.
 * @param {string} name
 * @param {boolean} [several]
 */
export function select(name, several = false) {
  if (!several) state.selected = [name];
  else if (state.selected.includes(name)) state.selected = state.selected.filter((each) => each !== name);
  else state.selected = [...state.selected, name];
  if (!several && fight().view.up.includes(name)) state.actor = name;
  update({ passedOver: fight().ask_ids, aim: null });
}

/** @param {MouseEvent} event */
export const withModifier = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

/**
 * `body` is called again at each redraw.
 * @param {string} title
 * @param {() => Child} body
 * @param {{holdsSelection?: boolean}} [options]
 */
export function openDialog(title, body, { holdsSelection = true } = {}) {
  update({ dialog: { title, body, holdsSelection }, refusal: "" });
  showModal(byId("dialog"), byId("screen"));
}

export function closeDialog() {
  hideModal(byId("dialog"), byId("screen"));
  update({ dialog: null, refusal: "" });
}

/**
 * Copy the box that is beside a button. The clipboard API is missing on plain http.
 * @param {OnButton} event
 */
export function copyBeside({ currentTarget }) {
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const box = sure(
    currentTarget.parentElement?.querySelector("input") ?? currentTarget.parentElement?.querySelector("textarea"),
  );
  box.select();
  return document.execCommand("copy");
}

/** @param {boolean} done */
export function closeIf(done) {
  if (done) closeDialog();
}

/**
 * @param {string} text
 * @param {Guard} [guard]
 */
export const runAndClose = (text, guard) => run(text, guard).then(closeIf);

export function anywayButton() {
  const { refusal, refused } = state;
  return refusal && refused && button("Do it anyway", () => runAndClose(`force ${refused.text}`, refused.guard));
}
