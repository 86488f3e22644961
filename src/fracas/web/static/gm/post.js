// Play by post: the panel, and its tabs.

import { icon } from "../components/icons.js";
import { button } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { botTab } from "./post/bot.js";
import { postTab } from "./post/copying.js";
import { pasteTab } from "./post/pasting.js";
import { waitingTab } from "./post/waiting.js";
import { webhookTab } from "./post/webhook.js";
import { openDialog, redraw, state } from "./state.js";

/** @type {Values} */
const ICONS = { Post: "post", Paste: "edit", Waiting: "time", Discord: "party", Webhook: "bell" };
/** @type {Record<string, () => () => Child>} */
const TABS = { Post: postTab, Paste: pasteTab, Waiting: waitingTab, Discord: botTab, Webhook: webhookTab };

export function openPost(tab = "Post") {
  let body = TABS[tab]();
  /** @param {string} name */
  const show = (name) => {
    [tab, body, state.refusal] = [name, TABS[name](), ""];
    redraw();
  };
  openDialog(
    "By post",
    () => [
      h(
        "div",
        { class: "gm-line gm-tabs", key: "tabs" },
        Object.keys(TABS).map((name) =>
          button([icon(ICONS[name]), " ", name], () => show(name), { "aria-pressed": name === tab }),
        ),
      ),
      h("div", { class: "gm-stack", key: tab }, body()),
    ],
    { holdsSelection: false },
  );
  find('dialog [name="text"]')?.focus();
}
