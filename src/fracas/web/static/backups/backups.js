// Backups, exported fights and removed ones: making them, and going back to them.

import { icon } from "../components/icons.js";
import { askFirst } from "../preparing/asking.js";
import { field } from "../preparing/field.js";
import { fileButton, NO_FILE } from "../preparing/files.js";
import { addressOf, frame, heading, part, when } from "../preparing/frame.js";
import { button, input } from "../shared/controls.js";
import { download, h } from "../shared/dom.js";
import { attempts, explain } from "../shared/errands.js";
import { remark } from "../shared/remark.js";
import { fetchFrom, sendTo } from "../shared/server.js";

/** @type {Values} */
const REASONS = {
  auto: "Made by itself, during play",
  "by-hand": "Made by you",
  replaced: "What you had before going back to a backup",
  "format-": "From before Fracas was upgraded",
};
const GOING_BACK =
  "Every fight, party, creature, encounter and link goes back to how it was then. What you have now is backed up first.";

const { attempt, refusal } = attempts(render);
/** @type {Server.Copies | null} */
let copies = null;
/** @type {Map<string, string>} What is being done or waits to be, by what was asked for. */
const asked = new Map();
let last = Promise.resolve();
const restoring = { name: "", restored: "", mistakes: /** @type {Values} */ ({}) };

/**
 * Each thing in its turn, and then the lists afresh. A double click asks once.
 * @param {string} doing
 * @param {string} file What it is done to.
 * @param {() => Promise<unknown>} work
 */
function job(doing, file, work) {
  const key = `${doing} ${file}`;
  if (asked.has(key)) return;
  asked.set(key, doing);
  render();
  last = last.then(async () => {
    await attempt(async () => {
      await work();
      copies = await fetchFrom("backups");
    });
    asked.delete(key);
    render();
  });
}

/**
 * @param {string} question
 * @param {() => Promise<Server.Page>} send
 */
async function goBack(question, send) {
  if (await askFirst(question, GOING_BACK, "Go back"))
    job("Going back…", question, async () => location.assign(`${(await send()).path}?restored=1`));
}

/** @param {number} bytes */
const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @param {Server.Backup} backup */
function backupRow({ file, made, reason, size: bytes }) {
  const save = () =>
    job("Fetching…", file, async () => download(file, await sendTo("backups/download", NO_FILE, { file })));
  const back = () => goBack(`Go back to ${when(made)}?`, () => sendTo("backups/restore", NO_FILE, { file }));
  return h(
    "li",
    { key: file },
    h(
      "div",
      { class: "about" },
      h("b", {}, when(made)),
      h("p", { class: "quiet" }, `${REASONS[reason] ?? file} · ${size(bytes)}`),
    ),
    button("Download", save, { "aria-label": `Download ${file}` }),
    button("Go back to this", back, { "aria-label": `Go back to this: ${file}` }),
  );
}

/** @param {Server.RemovedFight} fight */
function removedRow({ file, name, removed }) {
  const back = () =>
    job(
      "Bringing it back…",
      file,
      async () => (restoring.restored = (await sendTo("fights/bring-back", NO_FILE, { file })).name),
    );
  const erase = async () =>
    (await askFirst(`Erase ${name} for good?`, "Only an earlier backup could then bring it back.", "Erase")) &&
    job("Erasing…", file, () => sendTo("fights/erase", { file }));
  return h(
    "li",
    { key: file },
    h("div", { class: "about" }, h("b", {}, name), h("p", { class: "quiet" }, `Removed ${when(removed)}`)),
    button("Bring back", back, { "aria-label": `Bring back ${name}` }),
    button("Erase", erase, { class: "danger", "aria-label": `Erase ${name}` }),
  );
}

/** @param {File[]} files */
function restoreFight([file]) {
  Object.assign(restoring, { restored: "", mistakes: {} });
  job("Reading the fight…", `${file.name} as ${restoring.name}`, async () => {
    try {
      restoring.restored = (await sendTo("fights/restore", file, { name: restoring.name })).name;
      restoring.name = "";
    } catch (error) {
      restoring.mistakes = { file: explain(error) };
    }
  });
}

function exportedFight() {
  /** @param {On<HTMLInputElement>} event */
  const oninput = ({ currentTarget }) => {
    restoring.name = currentTarget.value;
    render();
  };
  return h(
    "div",
    { class: "panel padded part" },
    h("p", {}, "An export is one whole fight, with its secrets and its undo. It never replaces a fight that you have."),
    field("name", "Another name for it", {}, (props) =>
      input("name", { ...props, value: restoring.name, oninput, placeholder: "its own" }),
    ),
    h("div", { class: "row" }, fileButton([icon("book"), "Choose an export"], restoreFight)),
    h("p", { class: "refusal", role: "alert", hidden: !restoring.mistakes.file }, restoring.mistakes.file),
  );
}

function render() {
  const backUp = () => job("Backing up…", "", () => sendTo("backups", NO_FILE).then(() => remark("Backed up.")));
  /** @param {File[]} files */
  const upload = ([file]) => goBack(`Go back to ${file.name}?`, () => sendTo("backups/upload", file));
  const { restored } = restoring;
  const [busy] = asked.values();
  frame(
    "backups",
    refusal(),
    heading(
      "Backups",
      "Every command is saved at once, and everything is backed up in each hour of play.",
      h(
        "span",
        { role: "status" },
        busy || (restored && [h("a", { href: addressOf("fight", { name: restored }) }, restored), " is back."]),
      ),
      fileButton("Go back to a file", upload),
      button([icon("shield"), "Back up now"], backUp, { class: "primary" }),
    ),
    copies &&
      h(
        "div",
        { class: "two-columns" },
        part(
          "Backups of everything",
          copies.backups.length
            ? h("ul", { class: "panel rows" }, copies.backups.map(backupRow))
            : h("p", { class: "quiet" }, "There are none yet."),
          h(
            "p",
            { class: "quiet" },
            "Download one now and then, in case this computer fails. It has your secrets and links.",
          ),
          h("p", { class: "quiet folder" }, "Fracas keeps it all in ", h("code", {}, copies.folder)),
        ),
        h(
          "div",
          { class: "column" },
          part(
            "Removed fights",
            copies.removed.length
              ? h("ul", { class: "panel rows" }, copies.removed.map(removedRow))
              : h("p", { class: "quiet" }, "A fight that you remove waits here."),
          ),
          part("Restore an exported fight", exportedFight()),
        ),
      ),
  );
}

addEventListener("pageshow", () => {
  asked.clear();
  attempt(async () => (copies = await fetchFrom("backups")));
});
