// The webhook by which each turn is announced in Discord.

import { button, control, form, input, submit } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { fetchFrom, sendTo } from "../../shared/server.js";
import { sure } from "../../shared/sure.js";
import { field, line } from "../layout.js";
import { attempt } from "../state.js";

export function webhookTab() {
  /** @type {Server.WebhookStatus | null} */
  let status = null;
  /** @param {Server.WebhookChange} body */
  const change = (body) => attempt(async () => (status = await sendTo("webhook", body)));
  /**
   * @param {Values} values
   * @param {HTMLFormElement} element
   */
  const save = async ({ url }, element) => {
    const users = Object.fromEntries(
      Object.keys(sure(status).users).map((name, index) => [name, control(element, `user ${index}`).value]),
    );
    if (await change({ url, users })) control(element, "url").value = "";
  };
  attempt(async () => (status = await fetchFrom("webhook")));
  return () =>
    status &&
    form(
      { class: "gm-stack" },
      save,
      h(
        "p",
        { role: "status" },
        status.set
          ? `Each new turn is posted. Messages waiting: ${status.waiting}. ${status.trouble}`
          : "Fracas can post each new turn to a channel, and mention whoever is up.",
      ),
      field(
        "The webhook's address, from the channel's settings under Integrations",
        input("url", {
          type: "password",
          placeholder: status.set ? "set, and never shown" : "",
          required: !status.set,
        }),
      ),
      h(
        "div",
        { class: "gm-rares" },
        Object.entries(status.users).map(([name, value], index) =>
          field(`${name}'s Discord user id`, input(`user ${index}`, { value, inputmode: "numeric" })),
        ),
      ),
      line(
        submit("Save"),
        status.set && [
          button("Post now", () => change({ post_now: true })),
          button("Remove the webhook", () => change({ remove: true })),
        ],
      ),
    );
}
