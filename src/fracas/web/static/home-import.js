// Bringing stat blocks into the library.

import { h } from "./dom.js";
import { search } from "./home-library.js";
import { Refusal, request } from "./server.js";

let report = [], refused = false, doubtful = [], busy = false, hovering = false;
let queue = Promise.resolve();

// The report is worded for the command line. Here, buttons do what its advice about `--ac` does.
const ARMOUR_ADVICE = / (Import it again with|If not, use) --ac .*$/;

async function send(file, ac) {
  // A dropped folder looks like a file until it is read, and sending it would look like a lost connection.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Refusal("It can't be read. If it is a folder, drop the files in it.");
  });
  return request("library", { query: { file: file.name, ac }, body: file });
}

async function bringIn(files, ac, { refresh, render }) {
  [busy, report, refused, doubtful] = [true, [], false, []];
  render();
  let first;
  try {
    for (const file of files) {
      let lines;
      try {
        const reply = await send(file, ac);
        first ??= reply.names[0];
        lines = reply.report;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        [lines, refused] = [[`${file.name}: ${error.message}`], true];
      }
      if (files.length > 1 && lines.length && !lines[0].startsWith(`${file.name}: `)) lines[0] = `${file.name}: ${lines[0]}`;
      report.push(...lines.map((line) => line.replace(ARMOUR_ADVICE, "")));
      if (lines.some((line) => ARMOUR_ADVICE.test(line))) doubtful.push(file);
    }
  } finally {
    busy = false;
  }
  await Promise.all([refresh(), search(first)]);
}

export function importer(page) {
  const take = (files, ac = "") => {
    // Files that come during an import wait their turn. They may be dropped far from where the report is.
    queue = queue.then(() => page.attempt(() => bringIn(files, ac, page))).then(() => document.querySelector(".outcome").scrollIntoView({ block: "nearest" }));
  };
  const hover = (over) => {
    if (over === hovering) return;
    hovering = over;
    page.render();
  };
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
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  };
  document.ondragleave = (event) => {
    if (!event.relatedTarget) hover(false);
  };
  document.ondrop = (event) => {
    hover(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
  const again = (way, label) => h("button", { type: "button", onclick: () => take(doubtful, way) }, label);
  return h("form", { class: "importer", onsubmit: submit },
    h("label", {}, "Paste a stat block, or drop a file or a house system on this page", h("textarea", { name: "pasted", rows: 5, required: true })),
    h("div", { class: "row" },
      h("button", { disabled: busy }, busy ? "Importing…" : "Import"),
      h("button", { type: "button", onclick: ({ currentTarget }) => currentTarget.form.elements.files.click() }, "Choose files"),
      h("input", { type: "file", name: "files", multiple: true, hidden: true, onchange: choose })),
    h("div", { key: "outcome", class: "outcome" },
      h("div", { id: "report", role: "status", tabindex: report.length > 0 && 0, class: refused && "refusal" }, report.map((line) => h("p", {}, line))),
      !busy && doubtful.length > 0 && h("div", { class: "row" },
        h("p", {}, "Which way does armour class run there? If it is descending, lower is better."),
        again("ascending", "AC is ascending"), again("descending", "AC is descending"))),
    hovering && h("p", { key: "drop", class: "drop" }, "Drop to import"));
}
