// Bringing stat blocks, characters and house systems in: by file, by dropping, by pasting, or from the web.

import { icon } from "../components/icons.js";
import { ENCODINGS } from "../preparing/encodings.js";
import { field } from "../preparing/field.js";
import { NO_FILE } from "../preparing/files.js";
import { heading, part } from "../preparing/frame.js";
import { attempt, go, place, render } from "../preparing/place.js";
import { button, form, input, menu, submit } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { Refusal, sendTo } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { fetchCreature, placeOf } from "./creatures.js";
import { tabs } from "./lists.js";
import { statBlock } from "./stat-block.js";
import { droppedFiles, inLots, isLikely, sendFiles } from "./uploads.js";

/** @typedef {{name: string, send: (options: Query) => Promise<Server.Imported>, options: Query}} Upload */

const MOST_LINES = 500; // of a report

const FORMATS = [
  "Stat blocks as text or Markdown: fifth edition, old school, Troika!, Warhammer, Shadowdark and Cairn",
  "Spreadsheets, as CSV or xlsx, with a Name column",
  "Foundry VTT, 5etools, Fight Club, Improved Initiative, Obsidian and Open5e",
  "Players' characters from D&D Beyond, Foundry and Fight Club",
  "A house initiative system, as TOML",
];

/** @type {string[]} */
let report = [];
let refused = false;
let busy = false;
const chosen = { source: "", party: "", encoding: "", dry_run: false };
const typed = { pasted: "", address: "" };
/** @type {Upload[]} Those that wait to be told which way armour class runs. */
let doubtful = [];
/** @type {(Upload & {names: string[]})[]} Those that would replace something, and wait for a yes. */
let clashes = [];
/** @type {Server.OpenCreature | null} */
let first = null;
let queue = Promise.resolve();

/** @param {Upload[]} uploads */
async function bringIn(uploads) {
  // An open question about another file still stands.
  /** @param {Upload} waiting */
  const isOther = (waiting) => !uploads.some(({ name }) => name === waiting.name);
  doubtful = doubtful.filter(isOther);
  clashes = clashes.filter(isOther);
  [busy, report, refused, first] = [true, [], false, null];
  render();
  try {
    for (const upload of uploads) {
      try {
        const reply = await upload.send(upload.options);
        if (reply.in_the_way.length) clashes.push({ ...upload, names: reply.in_the_way });
        if (reply.asks_armour) doubtful.push(upload);
        report = report.concat(reply.report);
        if (reply.first) first ??= await fetchCreature(placeOf(reply.first));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        report.push(uploads.length > 1 ? `${upload.name}: ${error.message}` : error.message);
        refused = true;
      }
    }
  } finally {
    busy = false;
  }
}

/**
 * What comes during an import waits its turn.
 * @param {Upload[]} uploads
 */
function take(uploads) {
  queue = queue
    .then(() => attempt(() => bringIn(uploads)))
    .then(() => find(".library-outcome")?.scrollIntoView({ block: "nearest" }));
}

/**
 * @param {File[]} files
 * @param {string} [folder] Its files share its name as their source.
 * @returns {Upload[]}
 */
function uploadsOf(files, folder = "") {
  const options = { ...chosen, source: chosen.source || folder };
  const none = () => Promise.reject(new Refusal(`${folder || "That folder"} has no files that could be stat blocks.`));
  if (!files.length) return [{ name: folder, send: none, options }];
  return inLots(files).map((lot) => ({ name: lot[0].name, send: (given) => sendFiles(lot, given), options }));
}

/** @param {string} address With none, the SRD. */
function fetchFromTheWeb(address) {
  /** @param {Query} options */
  const send = (options) => sendTo("library/fetch", NO_FILE, { address, srd: !address, ...options });
  if (!busy) take([{ name: address, send, options: { ...chosen } }]);
}

/**
 * @param {Upload[]} waiting
 * @param {Query} answer
 */
const takeAgain = (waiting, answer) =>
  take(waiting.map((upload) => ({ ...upload, options: { ...upload.options, ...answer } })));

const dropZone = h("p", { class: "library-drop", hidden: true }, "Drop to import");
document.body.append(dropZone);

// A file dropped anywhere on the page would otherwise replace it.
document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dropZone.hidden = false;
};
document.ondragleave = (event) => {
  if (!event.relatedTarget) dropZone.hidden = true;
};
document.ondrop = (event) => {
  dropZone.hidden = true;
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  const found = droppedFiles(event.dataTransfer);
  attempt(async () => {
    if (!place.import) await go({ import: "1" });
    if (place.import) take((await found).flatMap(({ files, folder }) => uploadsOf(files, folder)));
  });
};

function filesPart() {
  /** @param {On<HTMLInputElement>} event */
  const choose = ({ currentTarget }) => {
    const files = [...sure(currentTarget.files)],
      folder = files[0]?.webkitRelativePath.split("/")[0];
    if (folder)
      take(
        uploadsOf(
          files.filter((each) => isLikely(each.webkitRelativePath)),
          folder,
        ),
      );
    else if (files.length) take(uploadsOf(files));
    currentTarget.value = ""; // so that the same file can be chosen again
  };
  return h(
    "div",
    { class: "nothing-yet" },
    icon("book"),
    h("p", {}, "Drop files or a folder anywhere on this page."),
    h(
      "div",
      { class: "row" },
      button("Choose files", () => find("#files")?.click(), { class: "primary", "data-first": true }),
      button("Choose a folder", () => find("#folder")?.click()),
    ),
    h("input", { type: "file", id: "files", multiple: true, hidden: true, onchange: choose }),
    h("input", { type: "file", id: "folder", webkitdirectory: true, hidden: true, onchange: choose }),
  );
}

/**
 * What is typed outlasts a look at another tab.
 * @template {string} Key
 * @param {Record<Key, unknown>} holder
 * @param {Key} key
 */
const kept = (holder, key) => ({
  value: holder[key],
  /** @param {On<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>} event */
  oninput: ({ currentTarget }) => (holder[key] = currentTarget.value),
});

const pastePart = () =>
  form(
    { class: "panel padded part" },
    () => take(uploadsOf([new File([typed.pasted], "pasted")]).map(withoutEncoding)),
    field("pasted", "Paste a stat block, a table or a house system", {}, (props) =>
      h("textarea", { ...props, ...kept(typed, "pasted"), rows: 4, required: true }),
    ),
    h("div", { class: "row" }, submit("Import", { class: null })),
  );

/** @param {Upload} upload */
const withoutEncoding = (upload) => ({ ...upload, options: { ...upload.options, encoding: "" } });

const webPart = () =>
  form(
    { class: "panel padded part" },
    () => fetchFromTheWeb(typed.address),
    field("address", "Web address of a file", {}, (props) =>
      input("address", { ...props, ...kept(typed, "address"), type: "url", required: true, placeholder: "https://" }),
    ),
    h(
      "div",
      { class: "row" },
      submit("Fetch", { class: null }),
      button("Fetch the SRD from Open5e", () => fetchFromTheWeb("")),
    ),
  );

const optionsPart = () =>
  h(
    "div",
    { key: "import options", class: "library-filters" },
    field("source", "Source, for those that name no book", {}, (props) =>
      input("source", { ...props, ...kept(chosen, "source"), placeholder: "The file's name" }),
    ),
    field("party", "Party for players' characters", {}, (props) =>
      input("party", { ...props, ...kept(chosen, "party"), placeholder: "New or saved" }),
    ),
    field("encoding", "File encoding", {}, (props) => menu({ ...props, ...kept(chosen, "encoding") }, ENCODINGS)),
    h(
      "label",
      { class: "library-tick" },
      h("input", {
        type: "checkbox",
        checked: chosen.dry_run,
        onchange: ({ currentTarget }) => (chosen.dry_run = currentTarget.checked),
      }),
      "Only check: store nothing",
    ),
  );

function questions() {
  /** @param {string} way */
  const again = (way) => button(`AC is ${way}`, () => takeAgain(doubtful, { ac: way, replace: false }));
  const keepOld = () => {
    [report, clashes] = [[...report, "Nothing was replaced."], []];
    render();
  };
  const names = clashes.flatMap((each) => each.names),
    more = names.length > 10 ? ` and ${names.length - 10} more` : "";
  return [
    names.length > 0 &&
      h(
        "div",
        { key: "clash", class: "row" },
        h(
          "p",
          {},
          `You already have ${names.slice(0, 10).join(", ")}${more}. To keep both, give the new one another name.`,
        ),
        button("Replace", () => takeAgain(clashes, { replace: true })),
        button("Keep the old", keepOld),
      ),
    doubtful.length > 0 &&
      h(
        "div",
        { key: "armour", class: "row" },
        h("p", {}, "Which way does armour class run there? If it is descending, lower is better."),
        again("ascending"),
        again("descending"),
      ),
  ];
}

function outcome() {
  const lines = busy ? ["Importing…"] : report,
    said = lines.length > 0 || clashes.length > 0;
  const shown = first;
  return h(
    "div",
    { class: "part" },
    h(
      "div",
      { class: said ? "library-outcome panel padded part" : "for-readers" },
      h(
        "div",
        { id: "report", role: "status", tabindex: lines.length > 0 && 0, class: refused && "refusal" },
        lines.slice(0, MOST_LINES).map((line) => h("p", {}, line)),
        lines.length > MOST_LINES && h("p", {}, `And ${lines.length - MOST_LINES} more remarks.`),
      ),
      !busy && questions(),
    ),
    shown && !busy
      ? h(
          "section",
          { key: "first", id: "preview", class: "panel library-picked", "aria-label": "The first that was read" },
          statBlock(
            shown.block,
            button("See them in the library", () => go({ source: shown.which.source, ...placeOf(shown.which) })),
          ),
        )
      : part(
          "What can be read",
          h(
            "ul",
            { class: "library-formats" },
            FORMATS.map((each) => h("li", {}, each)),
          ),
        ),
  );
}

/** @type {import("../preparing/place.js").View} */
export const importer = {
  load: async () => {},
  draw: () => [
    heading("Library", "", tabs("Import")),
    optionsPart(),
    h(
      "div",
      { key: "import", class: "library-import" },
      h("div", { class: "part" }, filesPart(), pastePart(), webPart()),
      outcome(),
    ),
  ],
};
