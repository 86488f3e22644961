// Searching the library, and bringing stat blocks into it.

import { h } from "./dom.js";
import { Refusal, request } from "./server.js";

let words = "", found = [], shown = 0, searches = 0;
let report = [], refused = false, doubtful = [], busy = false;

export async function search(wanted = words) {
  words = wanted;
  const number = ++searches;
  const creatures = await request("library", { query: { words } });
  if (number === searches) [found, shown] = [creatures, 0]; // replies can overtake each other
}

function statBlock(creature) {
  const hp = creature.hp && creature.hp_dice ? `${creature.hp} (${creature.hp_dice})` : (creature.hp ?? creature.hp_dice);
  const stats = Object.entries({ ac: creature.ac, hp, ...creature.stats }).filter(([, value]) => value !== null);
  const attack = ({ name, bonus, all_damage, damage_type, reach, range, swings }) => {
    const parts = [bonus !== null && `${bonus < 0 ? "" : "+"}${bonus}`, all_damage, damage_type, reach && "reach", range && `range ${range}`, swings > 1 && `×${swings}`];
    return h("p", {}, h("b", {}, name), " ", parts.filter(Boolean).join(" "));
  };
  return [
    h("h3", {}, creature.name),
    h("p", { class: "quiet" }, [creature.rules, creature.source].filter(Boolean).join(" · ")),
    h("dl", {}, stats.map(([name, value]) => h("div", {}, h("dt", { class: "caption" }, name.replaceAll("_", " ")), h("dd", {}, value)))),
    creature.attacks.map(attack),
    h("p", { class: "prose" }, creature.text),
  ];
}

export function library({ attempt, render }) {
  const show = (index) => {
    shown = index;
    render();
  };
  const typed = ({ currentTarget }) => attempt(() => search(currentTarget.value));
  return h("div", { class: "panel library" },
    h("input", { type: "search", "aria-label": "Search the library", placeholder: "Search creatures", value: words, oninput: typed }),
    h("ul", {}, found.map((each, index) =>
      h("li", {}, h("button", { "aria-pressed": index === shown, onclick: () => show(index) }, each.name, " ", h("span", { class: "quiet" }, each.rules))))),
    h("article", { id: "preview", tabindex: 0, "aria-label": "Stat block" }, found[shown] ? statBlock(found[shown]) : h("p", { class: "quiet" }, "Nothing by that name.")));
}

const asksForArmour = (line) => /--ac (a|de)scending/.test(line);

async function bringIn(files, ac, { refresh, render }) {
  [busy, report, refused, doubtful] = [true, [], false, []];
  render();
  let first;
  try {
    for (const file of files) {
      let lines;
      try {
        const reply = await request("library", { query: { file: file.name, ac }, body: file });
        first ??= reply.names[0];
        lines = reply.report;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        [lines, refused] = [[error.message], true];
      }
      report.push(...lines);
      if (lines.some(asksForArmour)) doubtful.push(file);
    }
  } finally {
    busy = false;
  }
  await Promise.all([refresh(), search(first)]);
}

export function importer(page) {
  const take = (files, ac = "") => busy || page.attempt(() => bringIn(files, ac, page));
  const submit = (event) => {
    event.preventDefault();
    take([new File([event.currentTarget.elements.pasted.value], "pasted")]);
  };
  const choose = ({ currentTarget }) => {
    take([...currentTarget.files]);
    currentTarget.value = ""; // so that the same file can be chosen again
  };
  // A file dropped anywhere on the page would otherwise replace it.
  document.ondragover = (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
  const again = (way, label) => h("button", { type: "button", onclick: () => take(doubtful, way) }, label);
  return h("form", { class: "importer", onsubmit: submit },
    h("label", {}, "Paste a stat block, or drop a file on this page", h("textarea", { name: "pasted", rows: 5, required: true })),
    h("div", { class: "row" },
      h("button", { disabled: busy }, busy ? "Importing…" : "Import"),
      h("input", { type: "file", multiple: true, "aria-label": "Files to import", onchange: choose })),
    h("div", { id: "report", key: "report", role: "status", class: refused && "refusal" }, report.map((line) => h("p", {}, line))),
    !busy && doubtful.length > 0 && h("div", { key: "armour", class: "row" }, again("ascending", "AC is ascending"), again("descending", "AC is descending")));
}
