// The encounter that is being built, and what the server last made of it.

import { Draft } from "../preparing/draft.js";
import { explain } from "../shared/errands.js";
import { reachable, sendTo, Unreachable } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { render, renderBeside } from "./page.js";
import { judge } from "./verdict.js";

const MOST_UNDONE = 100;
const LULL = 150; // ms without a key, after which the server is asked

/** @type {Draft<{name: string, outline: Server.Outline}> | undefined} */
let open;
let timer = 0;
let asking = false;
let typing = false;
let made = 0;
/** @type {string[]} The outline before each change, as JSON. A run of keys in one box is one change. */
let earlier = [];
let present = "";
/** @type {Element | null} */
let typingIn = null;

export const draft = () => sure(open);
export const outline = () => draft().value.outline;

export const heard = {
  /** @type {Server.Rehearsal | null} The last that had no mistakes. */
  rehearsal: null,
  /** @type {Values} */
  mistakes: {},
  /** Whether there has been a change since. */
  behind: true,
  trouble: "",
};

/** @param {Server.OpenEncounter} opened */
export function begin({ name, outline, version }) {
  open = new Draft({ name, outline }, version);
  forgetChanges();
  rehearse();
}

export const mistakes = () => ({ ...heard.mistakes, ...draft().mistakes });
export const hasMistakes = () => Object.keys(heard.mistakes).length > 0;

/** For a part that no line stands for yet. */
export function newId() {
  const taken = JSON.stringify(outline());
  while (taken.includes(`"new ${++made}"`));
  return `new ${made}`;
}

/** After a click or a choice. */
export function changed() {
  remember(null);
  fallBehind();
  rehearse();
  render();
}

/** After a key. Only the first of a run draws anything, so that typing waits for nothing. */
export function typed() {
  const first = !typing;
  remember(document.activeElement);
  fallBehind();
  typing = true;
  timer = setTimeout(rehearse, LULL);
  if (first) renderBeside();
}

/** @param {Element | null} box The one that was typed in. */
function remember(box) {
  const now = JSON.stringify(outline());
  if (now !== present && !(box && box === typingIn)) earlier = [...earlier.slice(1 - MOST_UNDONE), present];
  [present, typingIn] = [now, box];
}

export function forgetChanges() {
  [earlier, present] = [[], JSON.stringify(outline())];
}

export const canUndo = () => earlier.length > 0;

export function undo() {
  present = earlier.pop() ?? present;
  draft().value.outline = JSON.parse(present);
  changed();
}

function fallBehind() {
  clearTimeout(timer);
  heard.behind = true;
  const { name } = draft().mistakes;
  draft().mistakes = name ? { name } : {};
}

/** One request at a time. An answer that a change has overtaken is dropped. */
async function rehearse() {
  typing = false;
  if (asking) return;
  asking = true;
  try {
    let sent, found;
    do {
      sent = JSON.stringify(outline());
      found = await sendTo("encounters/rehearse", { outline: outline() });
    } while (sent !== JSON.stringify(outline()));
    Object.assign(heard, { mistakes: found.mistakes, behind: false, trouble: "" });
    if (found.view) heard.rehearsal = found;
    judge(found.view ? found.commands : null);
  } catch (error) {
    heard.trouble = explain(error);
    if (error instanceof Unreachable) reachable().then(rehearse);
  }
  asking = false;
  render();
}
