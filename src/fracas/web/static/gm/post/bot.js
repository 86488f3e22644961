// This fight's Discord channel, for a GM who has set the bot up.

import { codeToSend, seatsOf } from "../../components/pairing.js";
import { button } from "../../shared/controls.js";
import { h, prose } from "../../shared/dom.js";
import { fetchFrom, HOME, sendTo } from "../../shared/server.js";
import { line } from "../layout.js";
import { attempt, fight, redraw } from "../state.js";

const LOOK_EVERY = 2000; // ms

export function botTab() {
  const name = fight().fight;
  /** @type {Server.BotStatus | null} */
  let status = null;
  /** @type {(Server.PairingCode & {was: string}) | null} */
  let code = null;
  let looking = false;
  const pairing = () => status?.pairings.find((each) => each.fight === name);
  const standing = () => JSON.stringify(pairing() ?? null);
  const getCode = () => attempt(async () => (code = { ...(await sendTo("discord/code", { name })), was: standing() }));
  /** Each drawing asks for one more look, so it stops when the tab is closed. */
  async function look() {
    status = await fetchFrom("discord").catch(() => status);
    looking = false;
    redraw();
  }
  return () => {
    if (!looking) setTimeout(look, status ? LOOK_EVERY : 0);
    looking = true;
    if (!status) return null;
    const paired = pairing(),
      trouble = status.missing || status.trouble;
    /** @param {string} character */
    const free = (character) =>
      attempt(async () => (status = await sendTo("discord/free", { fight: name, name: character })));
    return [
      !paired &&
        h(
          "p",
          { key: "about" },
          "With the bot, this whole fight is played in a Discord channel, by buttons and slash commands.",
        ),
      trouble && h("p", { key: "trouble", class: "refusal", role: "alert" }, prose(trouble)),
      status.has_token && status.state === "off" && h("p", { key: "off", class: "refusal" }, "The bot is not running."),
      paired && seatsOf(paired, free),
      code?.was === standing() && codeToSend(code),
      line(
        status.has_token &&
          button(paired ? "Move to another channel" : "Get a pairing code", getCode, { class: "primary" }),
        h("a", { href: `${HOME}/discord` }, status.has_token ? "The bot's page" : "Set the bot up"),
      ),
    ];
  };
}
