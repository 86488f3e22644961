// The status post to copy, and the transcripts.

import { button, menu } from "../../shared/controls.js";
import { download, h } from "../../shared/dom.js";
import { FIGHT, fetchFrom, sendTo } from "../../shared/server.js";
import { sure } from "../../shared/sure.js";
import { line } from "../layout.js";
import { attempt, copyBeside, redraw, state } from "../state.js";

/** @type {Choice[]} */
const FORMATS = [
  ["markdown", "Markdown"],
  ["discord", "Discord"],
  ["bbcode", "BBCode"],
  ["text", "Plain text"],
];
let format = "markdown";
try {
  format = localStorage.getItem("format") ?? format;
} catch {
  // A browser may refuse storage, and then the choice lasts as long as the page.
}

/**
 * @param {number} index
 * @param {number} parts
 */
const copyLabel = (index, parts) => (parts > 1 ? `Copy ${index + 1} of ${parts}` : "Copy");

export function postTab() {
  /** @type {Server.Post | null} */
  let post = null;
  /** @type {Server.Snapshot | null} */
  let loadedFor = null;
  let asked = 0;
  let overtaken = false;
  /** @type {Set<string>} By their text, so that a part that has changed has to be copied again. */
  const copied = new Set();
  /** @param {Server.Post} post */
  const allCopied = ({ messages }) => messages.every((message) => copied.has(message));
  const load = () =>
    attempt(async () => {
      loadedFor = state.snapshot;
      const mine = ++asked;
      const latest = await fetchFrom("post", { format });
      if (mine !== asked) return;
      if (post && !allCopied(post))
        overtaken ||= post.messages.some((message) => copied.has(message) && !latest.messages.includes(message));
      post = latest;
    });
  /** @param {On<HTMLSelectElement>} event */
  const onchange = (event) => {
    format = event.currentTarget.value;
    try {
      localStorage.setItem("format", format);
    } catch {
      // As above.
    }
    copied.clear();
    load();
  };
  /**
   * @param {OnButton} event
   * @param {string} message
   */
  const copy = (event, message) => {
    if (!copyBeside(event)) return;
    copied.add(message);
    overtaken = false;
    const whole = sure(post);
    if (allCopied(whole)) attempt(() => sendTo("bookmark", whole.bookmark));
    redraw();
  };
  /** @param {boolean} secrets */
  const save = (secrets) =>
    attempt(async () => {
      const written = format === "discord" ? "markdown" : format;
      const { told } = await fetchFrom("transcript", { format: written, secrets });
      download(`${FIGHT}${secrets ? " (GM)" : ""}.${written === "markdown" ? "md" : "txt"}`, ...told);
    });
  const body = () => [
    line(
      menu({ value: format, onchange, "aria-label": "Format" }, FORMATS),
      h("span", { class: "gm-grow quiet" }, "It holds only what players may see."),
      button("Players' transcript", () => save(false)),
      button("GM's transcript", () => save(true)),
    ),
    overtaken &&
      h(
        "p",
        { class: "gm-hint", role: "status", key: "overtaken" },
        "The fight has moved on since you began to copy, and this is the post as it now stands.",
      ),
    post?.messages.map((message, index, all) =>
      h(
        "div",
        { class: "gm-message", key: index },
        h("textarea", {
          readonly: true,
          rows: all.length > 1 ? 8 : 19,
          value: message,
          "aria-label": `Message ${index + 1}`,
        }),
        button(copied.has(message) ? "Copied" : copyLabel(index, all.length), (event) => copy(event, message), {
          class: "primary",
        }),
      ),
    ),
  ];
  return () => {
    if (loadedFor !== state.snapshot) load();
    return body();
  };
}
