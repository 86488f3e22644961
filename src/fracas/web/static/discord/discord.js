// Setting the Discord bot up, step by step, and how each channel stands.

import { codeToSend, seatsOf } from "../components/pairing.js";
import { askFirst } from "../preparing/asking.js";
import { field } from "../preparing/field.js";
import { addressOf, frame, heading, part } from "../preparing/frame.js";
import { button, form, input, menu, submit } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { attempts } from "../shared/errands.js";
import { fetchFrom, Refusal, sendTo } from "../shared/server.js";

const PORTAL = "https://discord.com/developers/applications";
const LOOK_EVERY = 2000; // ms
/** @type {Record<string, [words: string, tone: string]>} */
const STATES = {
  off: ["Not running", ""],
  connecting: ["Connecting…", "warn"],
  connected: ["Connected", "good"],
  refused: ["Stopped", "bad"],
};
const SLASHES = {
  "/claim": "A player takes a character",
  "/options": "Buttons for what you can do now",
  "/attack /cast /use": "Act, with names completed as you type",
  "/react /queue": "Leave a reaction, or a whole turn",
  "/roll /done": "Give real dice, and end your turn",
  "/status": "How the fight stands",
  "/do": "Any other command",
  "/assign": "The GM gives a character to someone else",
};

const { attempt, refusal } = attempts(render);
/** @type {Server.BotStatus | null} */
let status = null;
/** @type {Values} */
let mistakes = {};
/** @type {(Server.PairingCode & {was: string}) | null} */
let code = null;

/**
 * @param {string} href
 * @param {string} words
 * @param {string} [look]
 */
const away = (href, words, look = "") => h("a", { href, target: "_blank", rel: "noreferrer", class: look }, words);
/** @param {string} words */
const b = (words) => h("b", {}, words);

/**
 * @param {string} title
 * @param {boolean} done
 * @param {...Child} content
 */
const step = (title, done, ...content) =>
  h(
    "li",
    { key: title, class: "panel padded", "data-done": done },
    h("div", { class: "part" }, h("h2", { class: "title" }, title), content),
  );

/**
 * @param {string} token
 * @param {HTMLFormElement} [element]
 */
const sendToken = (token, element) =>
  attempt(async () => {
    mistakes = {};
    try {
      status = await sendTo("discord/token", { token });
      element?.reset();
    } catch (error) {
      if (!(error instanceof Refusal && error.fields.token)) throw error;
      mistakes = error.fields;
    }
  });

/** @param {Server.BotStatus} status */
function tokenForm({ has_token: kept, state }) {
  const forget = async () =>
    (await askFirst("Erase the token?", "The bot stops. Your fights and their channels are kept.", "Erase")) &&
    sendToken("");
  const start = () => attempt(async () => (status = await sendTo("discord/start", {})));
  return form(
    { class: "part" },
    ({ token }, element) => token && sendToken(token, element),
    field(
      "token",
      "The bot's token",
      mistakes,
      (props) =>
        input("token", {
          ...props,
          type: "password",
          required: true,
          placeholder: kept ? "kept, and never shown" : "",
        }),
      "It stays on this computer, and is in no backup or export. Give it to nobody else.",
    ),
    h(
      "div",
      { class: "row" },
      submit("Connect"),
      kept && state === "off" && button("Start with the kept one", start),
      kept && button("Erase the token", forget, { class: "danger" }),
    ),
  );
}

/** @param {Server.BotStatus} status */
function pairingForm({ fights, pairings }) {
  /** @param {Values} values */
  const ask = ({ fight }) =>
    attempt(async () => (code = { ...(await sendTo("discord/code", { name: fight })), was: JSON.stringify(pairings) }));
  if (!fights.length) return h("p", {}, "First ", h("a", { href: addressOf("") }, "make a fight"), ".");
  return [
    form({ class: "row" }, ask, menu({ name: "fight", "aria-label": "Fight" }, fights), submit("Get a code")),
    code?.was === JSON.stringify(pairings) && codeToSend(code),
  ];
}

/** @param {Server.BotStatus} status */
function steps(status) {
  const known = Boolean(status.invitation),
    paired = status.pairings.length > 0;
  return h(
    "ol",
    { class: "set-up" },
    step(
      "Make a bot",
      known,
      h("p", {}, "Open ", away(PORTAL, "Discord's developer portal"), ", and log in as you do to Discord. It is free."),
      h(
        "p",
        {},
        "Press ",
        b("New Application"),
        ". Give it the name that players will see, tick the terms and press ",
        b("Create"),
        ".",
      ),
    ),
    step(
      "Give Fracas its token",
      known && status.state !== "refused",
      h(
        "p",
        {},
        "In the portal's left-hand menu, pick ",
        b("Bot"),
        ". Press ",
        b("Reset Token"),
        ", confirm, and press ",
        b("Copy"),
        ".",
      ),
      h("p", {}, "Leave every other switch as it is. The bot can't read what people write."),
      tokenForm(status),
    ),
    step(
      "Add it to your server",
      paired,
      h(
        "p",
        {},
        "Open the invitation, pick your server, and press ",
        b("Continue"),
        " and ",
        b("Authorize"),
        ". You need to own the server, or be allowed to manage it.",
      ),
      known
        ? h("div", { class: "row" }, away(status.invitation, "Invite the bot", "link-button"))
        : h("p", { class: "quiet" }, "Its invitation appears here once it has connected."),
      h("p", { class: "quiet" }, "For a private channel, also add the bot under the channel's Permissions."),
    ),
    step("Pair a channel with a fight", paired, pairingForm(status)),
  );
}

/** @param {Server.Pairing} pairing */
function channel(pairing) {
  const { fight } = pairing;
  const stop = async () =>
    (await askFirst(
      `Stop playing ${fight} in Discord?`,
      "The fight is kept. Players will have to claim again.",
      "Stop",
    )) && attempt(async () => (status = await sendTo("discord/unpair", { name: fight })));
  return h(
    "section",
    { key: fight, class: "panel padded part", "aria-label": fight },
    h("h2", { class: "title" }, h("a", { href: addressOf("fight", { name: fight }) }, fight)),
    seatsOf(pairing, (name) => attempt(async () => (status = await sendTo("discord/free", { fight, name })))),
    h("div", { class: "row" }, button("Stop playing it there", stop, { class: "danger" })),
  );
}

function render() {
  const [words, tone] = STATES[status?.state ?? "off"];
  frame(
    "discord",
    refusal(),
    heading(
      "Discord",
      "Play a whole fight in a channel. The bot answers for as long as Fracas is running on this computer.",
      h(
        "b",
        { class: "toned", "data-tone": tone, role: "status" },
        words,
        status?.state === "connected" && ` as ${status.name}`,
      ),
    ),
    h(
      "p",
      { key: "trouble", class: "refusal", role: "alert", hidden: !(status?.missing || status?.trouble) },
      prose(status?.missing || status?.trouble || ""),
    ),
    status &&
      h(
        "div",
        { class: "two-columns" },
        steps(status),
        h(
          "div",
          { class: "column" },
          status.pairings.map(channel),
          part(
            "In the channel",
            h(
              "dl",
              { class: "panel padded slashes" },
              Object.entries(SLASHES).map(([slash, does]) => [h("dt", {}, b(slash)), h("dd", {}, does)]),
            ),
          ),
        ),
      ),
  );
}

async function look() {
  // A failed look leaves what is shown, since the next may work.
  if (!document.hidden) status = await fetchFrom("discord").catch(() => status);
  render();
  setTimeout(look, LOOK_EVERY);
}

attempt(async () => (status = await fetchFrom("discord"))).then(() => setTimeout(look, LOOK_EVERY));
