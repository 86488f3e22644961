// The command bar, with completion and history, and what the server said back.

import { button, form, input } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { fetchFrom } from "../shared/server.js";
import { switchOdds } from "./odds.js";
import { anywayButton, commandBox, redraw, run, state, update } from "./state.js";

/** @type {string[]} */
const history = [];
let back = 0;
/** @type {{word: string, line: string}[]} */
let words = [];

/** @type {Record<string, number>} */
const STEPS_BACK = { ArrowUp: 1, ArrowDown: -1 };

/** @param {string} text */
const completions = async (text) => (text ? fetchFrom("completions", { text }).catch(() => []) : []);

async function suggest() {
  const text = commandBox().value,
    offered = await completions(text);
  if (text !== commandBox().value) return;
  words = offered
    .slice(0, 8)
    .map((offer) => ({ ...offer, line: text.slice(0, text.length - offer.replaces) + offer.word }));
  redraw();
}

/** @param {string} text */
export function typeCommand(text) {
  commandBox().value = text;
  commandBox().focus();
  words = [];
  suggest();
}

/** @param {On<HTMLInputElement, KeyboardEvent>} event */
async function onkeydown(event) {
  const box = event.currentTarget,
    step = STEPS_BACK[event.key];
  if (step) {
    event.preventDefault();
    back = Math.max(0, Math.min(history.length, back + step));
    typeCommand(back ? history[history.length - back] : "");
  } else if (event.key === "Tab" && !event.shiftKey && /\S$/.test(box.value)) {
    event.preventDefault();
    const text = box.value;
    await suggest();
    if (box.value === text && words.length) typeCommand(`${words[0].line} `);
  }
}

/** @param {Values} values */
async function enter({ command }) {
  if (!command) return;
  history.push(command);
  back = 0;
  typeCommand("");
  if (command.toLowerCase() === "odds") switchOdds();
  else if (!(await run(command))) commandBox().value ||= command;
}

export function commandBar() {
  const refusal = !state.dialog && state.refusal;
  const told = state.verdict && !state.dialog ? [state.verdict] : state.told;
  return h(
    "footer",
    { class: "gm-command", key: "command" },
    (refusal || told.length > 0) &&
      h(
        "div",
        { class: "panel gm-told", id: "told" },
        h("p", { class: refusal && "refusal", role: "alert", tabindex: 0 }, prose(refusal || told.join("\n"))),
        anywayButton(),
        button("Dismiss", () => update({ refusal: "", told: [], verdict: "" })),
      ),
    form(
      {},
      enter,
      input("command", {
        id: "command",
        "aria-label": "Command",
        placeholder: "Press / to type a command, or ? for help",
        spellcheck: "false",
        oninput: suggest,
        onkeydown,
      }),
    ),
    h(
      "div",
      { class: "gm-words gm-small", id: "completions", key: "words" },
      words.map(({ word, line }) => button(word, () => typeCommand(`${line} `), { tabindex: -1 })),
    ),
  );
}
