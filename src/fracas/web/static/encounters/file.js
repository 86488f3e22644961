// An encounter file, on its way from the list to the builder.

import { ENCODINGS } from "../preparing/encodings.js";
import { field } from "../preparing/field.js";
import { button, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { Refusal, sendTo, Unreachable } from "../shared/server.js";
import { attempt, here } from "./page.js";

const KEY = "encounter file"; // it is kept for the tab, so that a reload still has it
let encoding = "";
/** @type {File | undefined} */
let chosen;
/** @type {Values} */
let mistakes = {};

/** @returns {Server.OpenEncounter} */
export function openedFile() {
  const kept = sessionStorage.getItem(KEY);
  if (!kept) throw new Refusal("That file is no longer open. Choose it again.");
  return JSON.parse(kept);
}

async function open() {
  mistakes = {};
  try {
    if (!chosen) throw new Refusal("Choose a file first.");
    sessionStorage.setItem(
      KEY,
      JSON.stringify(await sendTo("encounters/file", chosen, { file: chosen.name, encoding })),
    );
    location.href = here({ file: chosen.name });
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Unreachable) throw error;
    mistakes = { file: error.message };
  }
}

export const fileForm = () =>
  h(
    "div",
    { class: "panel padded source" },
    field("file", "From an encounter file", mistakes, (props) =>
      h("input", { ...props, type: "file", onchange: ({ currentTarget }) => (chosen = currentTarget.files?.[0]) }),
    ),
    field("encoding", "Its encoding", {}, (props) =>
      menu({ ...props, onchange: ({ currentTarget }) => (encoding = currentTarget.value) }, ENCODINGS),
    ),
    button("Open the file", () => attempt(open)),
  );
