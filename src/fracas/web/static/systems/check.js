// The conformance suite, run on a system under one setting of its options after another.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { sendTo } from "../shared/server.js";
import { attempt, render } from "./page.js";

/**
 * @typedef {{id: string, text: string}} ToCheck
 * @type {{text: string, passed: number, settings: string[], failure: Server.SystemCheck | null} | null}
 */
let run = null;

/** @param {ToCheck} system */
async function check({ id, text }) {
  /** @type {typeof run} */
  const mine = { text, passed: 0, settings: [""], failure: null };
  run = mine;
  try {
    while (run === mine && !mine.failure && mine.passed < mine.settings.length) {
      render();
      const found = await sendTo("systems/check", new Blob([text]), { id, setting: mine.settings[mine.passed] });
      mine.settings = found.settings;
      if (found.problem) mine.failure = found;
      else mine.passed++;
    }
  } catch (error) {
    if (run === mine) run = null;
    throw error;
  }
}

function dismiss() {
  run = null;
  render();
}

/** @param {() => Promise<ToCheck | null>} system */
export const checkButton = (system) =>
  button("Check", () =>
    attempt(async () => {
      const found = await system();
      if (found) await check(found);
    }),
  );

/** @param {string} text The system as it is now. A report of any other says nothing of it. */
export function checkReport(text) {
  if (run?.text !== text) run = null;
  if (!run) return null;
  const { passed, settings, failure } = run;
  const [under, going] = [settings[passed] || "the default options", !failure && passed < settings.length];
  const outcome = failure ? "bad" : "good";
  let words = `It passes: random fights played by the rules under all ${passed} settings of its options.`;
  if (going) words = `Playing random fights with ${under}…`;
  if (failure) words = `It fails with ${under}: ${failure.problem}.`;
  return h(
    "div",
    { key: "check", class: "panel padded row check", "data-tone": going ? "accent" : outcome },
    h("p", { role: "status" }, words),
    going && h("progress", { max: settings.length, value: passed, "aria-label": "Settings checked" }),
    button(going ? "Stop" : "Close", dismiss),
    failure &&
      h(
        "details",
        {},
        h("summary", {}, `The commands that bring it about, with seed ${failure.seed}`),
        h("pre", {}, failure.commands.join("\n")),
      ),
  );
}
