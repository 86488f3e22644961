// The editor: the form, a sample round, and the TOML.

import { icon } from "../components/icons.js";
import { field } from "../preparing/field.js";
import { addressOf, heading } from "../preparing/frame.js";
import { button, form, input } from "../shared/controls.js";
import { download, find, h } from "../shared/dom.js";
import { remark } from "../shared/remark.js";
import { fetchFrom, Refusal, sendTo } from "../shared/server.js";
import { checkButton, checkReport } from "./check.js";
import { systemForm } from "./form.js";
import { attempt, render, show, wayBack } from "./page.js";
import { sampleRound } from "./sample.js";
import { Work } from "./work.js";

/** @type {{file: File, remark: string} | null} A file whose encoding had to be guessed. */
let doubtful = null;

/** @param {Server.OpenedSystem} opened */
export async function edit(opened) {
  const work = new Work(opened, await fetchFrom("systems/format"));
  await work.settle();
  show(() => editor(work));
  return work;
}

/**
 * @param {File} file
 * @param {string} [encoding]
 */
export async function editFile(file, encoding = "") {
  const opened = await sendTo("systems/read", file, { file: file.name, encoding }).catch((error) => {
    if (encoding || !(error instanceof Refusal && error.status === 422)) throw error;
    return { id: "", text: "", version: "", remark: error.message };
  });
  if (!doubtful) history.pushState(null, "", addressOf("systems", { new: "1" }));
  addEventListener("popstate", () => location.reload());
  doubtful = opened.remark ? { file, remark: opened.remark } : null;
  (await edit(opened)).draft.saved = "";
}

/** @param {NonNullable<typeof doubtful>} about */
const encodingForm = ({ file, remark }) =>
  form(
    { key: "encoding", class: "panel padded row check", "data-tone": "warn" },
    ({ encoding }) => attempt(() => editFile(file, encoding)),
    h("p", {}, `${file.name}: ${remark}`),
    input("encoding", { "aria-label": "Encoding", placeholder: "cp1251", required: true }),
    h("button", {}, "Read it again"),
  );

/**
 * Its id and text once the server has seen every change; or null, with the focus on a mistake.
 * @param {Work} work
 */
async function finished(work) {
  await work.settle();
  if (work.tried && Object.keys(work.tried.mistakes).length === 0) return work.tried;
  render();
  find("[aria-invalid=true]")?.focus();
  remark("There is a mistake to mend first.");
  return null;
}

/** @param {Work} work */
async function save(work) {
  const [{ draft, isNew }, ready] = [work, await finished(work)];
  if (!ready) return;
  const [id, text] = [isNew ? ready.id : draft.value.id, ready.text];
  const saved = await draft.save((version) => sendTo("systems", { id, text, version, is_new: isNew }));
  if (!saved) return;
  draft.value.id = saved.id;
  draft.saved = JSON.stringify({ id: saved.id, text, ahead: "" });
  doubtful = null;
  history.replaceState(null, "", addressOf("systems", { edit: saved.id }));
  remark("Saved. It is now in every menu of systems.");
}

/** @param {Work} work */
async function saveAsFile(work) {
  await work.settle();
  download(`${work.tried?.id || "house-system"}.toml`, work.draft.value.text);
}

/**
 * @param {Work} work
 * @param {string} mistake One that has no place in the form.
 */
function source(work, mistake) {
  const { text } = work.draft.value;
  return h(
    "section",
    { key: "source", class: "panel padded source", "aria-label": "The file" },
    h("h2", { class: "title" }, "The file"),
    field(
      "toml",
      "TOML",
      { toml: mistake },
      (props) =>
        h("textarea", {
          ...props,
          value: text,
          rows: Math.min(
            22,
            Math.max(
              8,
              text.split("\n").reduce((rows, line) => rows + Math.ceil((line.length + 1) / 30), 2),
            ),
          ),
          spellcheck: "false",
          autocapitalize: "off",
          oninput: (event) => work.type(() => work.retype(event.currentTarget.value)),
        }),
      "The form writes this for you. You can type or paste here too, and your comments stay.",
    ),
  );
}

/** @param {Work} work */
function editor(work) {
  const { draft, tried, mistakes } = work;
  work.undrawn = false;
  const { sections, placed } = systemForm(work);
  const [key, cause] = Object.entries(mistakes).find(([name]) => !placed.has(name)) ?? [];
  const unplaced = key === "toml" ? cause : key && `${key}: ${cause}`;
  const toMistake = button("Go to it", () => find("[aria-invalid=true]")?.focus());
  const state = draft.unsaved || work.isNew ? "Not saved yet" : "Saved";
  return [
    wayBack(),
    h(
      "div",
      { key: "bar", class: "panel editing" },
      heading(
        String(work.get(["name"]) ?? "").trim() || (work.isNew ? "A new system" : draft.value.id),
        "",
        h("span", { id: "state", class: "quiet" }, state),
        button([icon("undo"), "Undo"], () => work.undo(), { disabled: work.earlier.length === 0 }),
        button("Download", () => attempt(() => saveAsFile(work))),
        checkButton(() => finished(work)),
        button("Save", () => attempt(() => save(work)), { class: "primary" }),
      ),
      checkReport(draft.value.text),
    ),
    doubtful && encodingForm(doubtful),
    h(
      "div",
      {
        key: "editor",
        class: "editor",
        onpointerdown: () => work.catchUp(),
        onchange: () => work.catchUp(),
        "aria-busy": work.answered !== work.changes,
      },
      h(
        "fieldset",
        { class: "stack", disabled: !work.readable, "data-broken": !work.readable && tried?.tables === null },
        h("legend", { class: "for-readers" }, "The system"),
        sections,
      ),
      h(
        "div",
        { class: "beside" },
        sampleRound(
          work.sample,
          () => work.rollAgain(),
          !tried?.sample &&
            h(
              "div",
              { key: "wrong", class: "heading" },
              h("p", { class: "refusal" }, "A mistake holds it up."),
              toMistake,
            ),
        ),
        source(work, unplaced ?? ""),
      ),
    ),
  ];
}
