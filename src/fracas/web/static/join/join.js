// Where the QR code leads: pick a character or make one, and go to its own page.

import { characterForm } from "../components/character-form.js";
import { helpLink } from "../components/help.js";
import { icon } from "../components/icons.js";
import { notice } from "../components/overview.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { explain } from "../shared/errands.js";
import { fetchFrom, Refusal, sendTo } from "../shared/server.js";

/** @type {Server.Characters | null} */
let party = null;
let refusal = "";
let trouble = "";
let gone = false;
/** A taken character that has been tapped once. */
let doubted = "";
/** @type {(() => Child) | null} */
let drawForm = null;
/** @type {Server.MadeCharacter | null} One whose import left something to read. */
let imported = null;

/** @param {string} name */
async function pick(name) {
  try {
    location.assign((await sendTo("characters", { name })).path);
  } catch (error) {
    refusal = explain(error);
    render();
  }
}

// The GM may still be adding the party, so the list keeps itself up to date.
async function refresh() {
  try {
    party = await fetchFrom("characters");
    trouble = "";
  } catch (error) {
    gone = error instanceof Refusal && error.status === 401;
    trouble = explain(error);
  }
  render();
  if (!gone) setTimeout(refresh, 3000);
}

/** @param {string} name */
function choice(name) {
  const taken = party?.taken.includes(name);
  /** @param {string} which */
  function doubt(which) {
    doubted = which;
    render();
  }
  const label = [token({ name, side: "party" }), h("b", { class: "title" }, name)];
  return [
    button([label, taken && h("span", { class: "chip" }, "taken")], () => (taken ? doubt(name) : pick(name)), {
      key: name,
      class: "seat",
    }),
    doubted === name &&
      h(
        "div",
        { key: "doubt", class: "doubt", role: "alert" },
        h("p", {}, `${name} is already open on a phone. Is that you?`),
        button(`Yes, I play ${name}`, () => pick(name), { class: "primary" }),
        button("No", () => doubt("")),
      ),
  ];
}

/** @param {boolean} wanted */
function showForm(wanted) {
  /** @param {Server.MadeCharacter} made */
  function done(made) {
    drawForm = null;
    if (made.remarks.length) imported = made;
    else return pick(made.name);
  }
  drawForm = wanted ? characterForm(true, render, done) : null;
  render();
}

/** @returns {[title: string, content: Child]} */
function step() {
  if (imported) {
    const { name, remarks } = imported;
    const list = remarks.map((line) => h("li", {}, line));
    return [`${name} is in`, [h("ul", {}, list), button(`Play ${name}`, () => pick(name), { class: "primary" })]];
  }
  if (drawForm) return ["A new character", [drawForm(), button("Back", () => showForm(false), { key: "back" })]];
  return [
    "Who are you playing?",
    [
      party?.names.length === 0 && h("p", { class: "quiet" }, "Characters will appear here as the GM adds them."),
      party?.names.map(choice),
      party && button([icon("add"), " Make a character"], () => showForm(true), { key: "make", class: "make" }),
    ],
  ];
}

function render() {
  if (gone) return patch(document.body, notice(null, "gone"));
  const [title, content] = step();
  patch(
    document.body,
    h(
      "main",
      { class: "join" },
      h("header", {}, h("p", { class: "caption" }, party?.fight ?? "Fracas"), h("h1", {}, title)),
      h("p", { key: "refusal", class: "refusal", role: "alert" }, trouble || refusal),
      content,
      helpLink("playing/", "How to play"),
    ),
  );
}

refresh();
