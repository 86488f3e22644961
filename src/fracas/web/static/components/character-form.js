// The form in which a player makes a character, or changes their own: a class and level, or a file.

import { button, control, form, formOf, input, menu, submit } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { explain } from "../shared/errands.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { capital } from "../shared/words.js";

/**
 * Fetches what the fight's rules offer, and gives the function that draws the form.
 * @param {boolean} isNew
 * @param {() => unknown} redraw
 * @param {(made: Server.MadeCharacter) => unknown} done
 * @returns {() => Child}
 */
export function characterForm(isNew, redraw, done) {
  /** @type {Server.CharacterForm | undefined} */
  let offered;
  let calling = "";
  let refusal = "";
  let busy = false;

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    refusal = "";
    busy = true;
    try {
      await work();
    } catch (error) {
      refusal = explain(error);
    }
    busy = false;
    redraw();
  }
  const fetchForm = () =>
    attempt(async () => {
      offered = await fetchFrom("character");
      if (isNew) calling = offered.classes[0]?.name ?? "";
    });
  /** @param {() => Promise<Server.MadeCharacter>} request */
  function send(request) {
    attempt(async () => done(await request()));
    redraw();
  }

  /** @param {Values} values */
  function save(values) {
    const typed = (offered?.figures ?? []).filter(({ name }) => values[`figure ${name}`]);
    const figures = Object.fromEntries(typed.map(({ name }) => [name, Number(values[`figure ${name}`])]));
    send(() => sendTo("character", { name: values.name ?? "", calling, level: Number(values.level ?? 1), figures }));
  }
  /** @param {On<HTMLInputElement>} event */
  function bringIn(event) {
    const [file] = event.currentTarget.files ?? [];
    const name = isNew ? control(formOf(event), "name").value : "";
    if (file) send(() => sendTo("character/import", file, { file: file.name, name }));
    event.currentTarget.value = ""; // or the same file could not be chosen again
  }
  /**
   * @param {string} label
   * @param {HTMLElement} field
   */
  const labelled = (label, field) => h("label", { key: label }, label, field);

  /** @param {Server.CharacterForm} offered */
  function classAndLevel({ classes, level }) {
    /** @param {On<HTMLSelectElement>} event */
    function onchange({ currentTarget }) {
      calling = currentTarget.value;
      redraw();
    }
    const highest = classes.find(({ name }) => name === calling)?.highest ?? 0;
    /** @type {Choice[]} */
    const choices = classes.map(({ name }) => [name, capital(name)]);
    const levels = Array.from({ length: highest }, (_, at) => String(at + 1));
    return [
      labelled("Class", menu({ onchange, value: calling }, [...choices, ["", isNew ? "None" : "Keep my sheet"]])),
      highest > 0 && labelled("Level", menu({ name: "level", value: Math.min(level ?? 1, highest) }, levels)),
    ];
  }

  /** @param {Server.Figure} figure */
  function box({ name, label, value }) {
    const placeholder = calling ? "as the class has it" : (value ?? "");
    return labelled(label, input(`figure ${name}`, { type: "number", placeholder }));
  }

  const saving = isNew ? "Join the fight" : "Save";
  fetchForm();
  return () => {
    const alert = h("p", { key: "refusal", class: "refusal", role: "alert" }, refusal);
    if (!offered) return busy ? h("p", { class: "quiet" }, "Loading…") : [alert, button("Try again", fetchForm)];
    if (offered.why_not) return h("p", {}, offered.why_not);
    return form(
      { key: "character", class: "character-form" },
      save,
      isNew && h("label", { class: "wide" }, "Name", input("name", { required: true, maxlength: 60 })),
      offered.classes.length > 0 && classAndLevel(offered),
      offered.figures.map(box),
      !isNew && calling && h("p", { class: "quiet" }, "This replaces your attacks, spells and features."),
      alert,
      submit(busy ? "On its way…" : saving, { key: "save", disabled: busy }),
      h(
        "label",
        { key: "file", class: "wide" },
        "Or import a sheet",
        h("small", { class: "quiet" }, "A file from D&D Beyond, Foundry or Fight Club, or a stat block"),
        h("input", { type: "file", disabled: busy, onchange: bringIn }),
      ),
    );
  };
}
