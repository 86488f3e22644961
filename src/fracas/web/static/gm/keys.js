// Shortcuts, and the help that lists them with every command.

import { helpLink } from "../components/help.js";
import { button } from "../shared/controls.js";
import { dropFocus, find, findAll, h, isWithin, prose } from "../shared/dom.js";
import { last } from "../shared/lists.js";
import { fetchFrom } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { openAdd } from "./add.js";
import { awaitedNumber, decide } from "./asks.js";
import { openAttack } from "./attack.js";
import { typeCommand } from "./command.js";
import { openCondition } from "./condition.js";
import { openEdit } from "./edit.js";
import { openPlayers } from "./players.js";
import { openPost } from "./post.js";
import { shift } from "./reorder.js";
import {
  amountBox,
  attempt,
  closeDialog,
  commandBox,
  fight,
  openDialog,
  run,
  runInTurn,
  select,
  state,
  update,
} from "./state.js";
import { openSystem } from "./system.js";

export const advance = () => runInTurn(fight().view.stage === "ready" ? "start" : "next");
/** @param {() => void} action */
const onSelection = (action) => () => state.selected.length && action();

/** @param {-1 | 1} by */
function walk(by) {
  const names = [...new Set(findAll(".gm-row, .gm-member").map((row) => sure(row.dataset.name)))];
  const at = names.indexOf(last(state.selected) ?? "");
  if (!names.length) return;
  const from = at < 0 && by < 0 ? 0 : at;
  select(names[(from + by + names.length) % names.length]);
  find('#order :is(.chosen, [aria-pressed="true"])')?.scrollIntoView({ block: "nearest" });
}

/** @type {Record<string, [help: string, action: () => unknown]>} */
const SHORTCUTS = {
  n: ["Start, or next turn", advance],
  f: [
    "Pick a card: arrows, then Enter",
    () => (find('#cards [aria-pressed="true"]') ?? find("#cards button"))?.focus(),
  ],
  h: ["Pick targets: arrows, then Enter", () => find("#targets .gm-target")?.focus()],
  g: ["Play the card on those picked", () => find("#play")?.click()],
  m: ["Move, and what else a turn can do", () => (find(".gm-others button") ?? find(".gm-verbs button"))?.focus()],
  j: ["Select the next", () => walk(1)],
  k: ["Select the one before", () => walk(-1)],
  c: ["Condition", onSelection(openCondition)],
  t: ["Attack", onSelection(openAttack)],
  e: ["Edit", onSelection(openEdit)],
  "[": ["Earlier in the order", () => shift(-1)],
  "]": ["Later in the order", () => shift(1)],
  a: ["Add combatants", openAdd],
  r: [
    "Enter rolls and answers",
    () => find("#asks :is(input, select, button), #call-outs button, .gm-ending button")?.focus(),
  ],
  y: ["Accept, hit or pass", () => decide("yes")],
  x: ["Decline, miss or fail", () => decide("no")],
  u: ["Undo", () => run("undo")],
  o: ["Redo", () => run("redo")],
  s: ["System and options", openSystem],
  p: ["Players' links", openPlayers],
  b: ["By post", () => openPost()],
  v: ["Paste a post or a batch", () => openPost("Paste")],
  "/": ["Command; Tab completes", () => commandBox().focus()],
  "?": ["This help", openHelp],
};

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (!state.snapshot || state.dialog || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.key === "Escape") {
    dropFocus();
    return update({ refusal: "", told: [], verdict: "", aim: null });
  }
  if (isWithin(event, "input:not([type=checkbox]), select, textarea, dialog[open]")) return;
  // The key itself then lands in the box.
  if (event.key === "+") return amountBox()?.focus();
  if (/^[0-9]$/.test(event.key)) return (find('.map-form [name="amount"]') ?? awaitedNumber() ?? amountBox())?.focus();
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat || "jk".includes(event.key)) shortcut[1]();
}

export function openHelp() {
  /** @type {Server.Verb[]} */
  let commands = [];
  const keys = [
    ["7 Enter", "Answer an open roll, or damage the selection"],
    ["+7 Enter", "Heal the selection"],
    ["Shift click", "Select several"],
    ["Esc", "Leave a box, or put a card down"],
    ...Object.entries(SHORTCUTS).map(([key, [text]]) => [key.toUpperCase(), text]),
  ];
  /** @param {string} name */
  const begin = (name) => {
    closeDialog();
    typeCommand(`${name} `);
  };
  openDialog("Shortcuts and commands", () => [
    h(
      "div",
      { class: "gm-keys", tabindex: 0 },
      keys.map(([key, text]) => h("p", {}, h("kbd", { class: "chip" }, key), ` ${text}`)),
    ),
    h(
      "div",
      { class: "gm-list gm-reference" },
      commands.map((each, index) => [
        each.group !== commands[index - 1]?.group && h("h3", { class: "caption" }, each.group),
        button([h("code", {}, each.usage), h("span", { class: "quiet" }, prose(each.help))], () => begin(each.name), {
          title: each.example,
        }),
      ]),
    ),
    h("p", {}, helpLink("running/gm-screen/", "Open the manual")),
  ]);
  attempt(async () => ({ commands } = await fetchFrom("catalog")));
}
