// Writing a spell, a feature or a condition into the GM's own book.

import { Draft } from "../preparing/draft.js";
import { field } from "../preparing/field.js";
import { go, place } from "../preparing/place.js";
import { input } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { abilityLine, understood } from "./ability-line.js";
import { Reader } from "./editor.js";
import { books, fetchSpell, listPlace, placeOf } from "./spells.js";

/** @type {Server.Phrases[]} */
let phrases = [];
/** @type {Reader<Server.SpellForm, Server.SpellReading>} */
let reader;
/** The name that it had, unless it is new. */
let edited = "";
let title = "";

/** @param {() => boolean} isLatest */
async function load(isLatest) {
  const [all, old] = await Promise.all([fetchFrom("library/phrases"), place.new ? null : fetchSpell()]);
  const form = old?.form ?? { name: "", condition: Boolean(place.condition), text: "" };
  const read = () => sendTo("library/spell/read", { form });
  const reading = await read();
  if (!isLatest()) return;
  if (old) title = `${place.copy ? "Copy" : "Edit"} ${form.name}`;
  else title = form.condition ? "New condition" : "New spell";
  edited = place.edit ? form.name : "";
  if (place.copy) form.name += " copy";
  phrases = all.filter((each) => each.of_a_condition || !form.condition);
  reader = new Reader(new Draft(form, old?.version ?? ""), reading, read);
}

async function save() {
  const { draft } = reader;
  const saved = await draft.save((version) => sendTo("library/spell", { form: draft.value, edited, version }, books()));
  if (!saved) return;
  const { name } = saved.form,
    inSight = edited === name ? listPlace() : { ...books(), spells: "1", words: name };
  edited = name;
  await go({ ...inSight, ...placeOf(saved.form) }, { replace: true, told: `Saved ${name}.` });
}

function draw() {
  const { draft, reading, mistakes } = reader,
    spell = draft.value;
  const changed = () => reader.changed();
  /** @param {On<HTMLInputElement>} event */
  const oninput = ({ currentTarget }) => {
    spell.name = currentTarget.value;
    changed();
  };
  const cancel = () => go({ ...listPlace(), ...placeOf({ ...spell, name: place.spell ?? "" }) }, { replace: true });
  const example = spell.condition ? "+2 ac, resist cold" : "level 2, 1 enemy, range 60, 3d8 cold, save con half";
  return reader.draw(
    title,
    { save, cancel },
    h(
      "div",
      { class: "panel padded part" },
      field("name", "Name", mistakes, (props) =>
        input("name", { ...props, value: spell.name, oninput, "data-first": true }),
      ),
      abilityLine("text", spell, { mistakes, phrases, changed }, [], { example, offered: true }),
    ),
    h(
      "section",
      { id: "preview", class: "panel library-picked", "aria-label": "How it is understood" },
      h("header", { class: "library-title" }, h("h2", { class: "title" }, "How Fracas reads it")),
      h(
        "div",
        { class: "printed", "aria-live": "polite" },
        understood(reading.understood) ||
          h("p", {}, spell.text.trim() ? "It can't be read yet." : "Write clauses, with commas between them."),
      ),
    ),
  );
}

/** @type {import("../preparing/place.js").View} */
export const spellEditor = { load, draw };
