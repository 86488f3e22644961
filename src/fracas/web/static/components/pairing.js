// A fight's Discord channel: the code that pairs it, and who plays whom.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/** @param {Server.PairingCode} code */
export const codeToSend = ({ code, minutes }) =>
  h(
    "div",
    { key: "code", class: "pairing-code", role: "status" },
    h("p", {}, "In the channel or thread where you will play, type /pair and give this code:"),
    h("code", {}, code),
    h("p", { class: "quiet" }, `It works once, within ${minutes} minutes. Whoever sends it is the GM.`),
  );

/**
 * @param {Server.Pairing} pairing
 * @param {(character: string) => unknown} free
 */
export const seatsOf = ({ channel, gm, players, waiting, trouble }, free) =>
  h(
    "div",
    { key: "seats", class: "pairing-seats" },
    h("p", {}, `Played in #${channel}, with ${gm} as GM.`, waiting > 0 && ` Messages waiting: ${waiting}.`),
    trouble && h("p", { class: "refusal", role: "alert" }, trouble),
    h(
      "ul",
      {},
      Object.entries(players).map(([character, player]) =>
        h(
          "li",
          { key: character },
          h("span", {}, h("b", {}, character), " ", h("span", { class: "quiet" }, player || "not claimed")),
          player && button("Free", () => free(character), { "aria-label": `Free ${character}` }),
        ),
      ),
    ),
  );
