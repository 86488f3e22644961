// The dialog with the players' links.

import { button, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { FIGHT, fetchFrom, sendTo } from "../shared/server.js";
import { field, line } from "./layout.js";
import { attempt, copyBeside, openDialog, redraw } from "./state.js";

export function openPlayers() {
  /** @type {Server.FightLinks | null} */
  let known = null;
  let code = "";
  let copied = "";
  const load = async () => {
    const [links, picture] = await Promise.all([fetchFrom("links"), fetchFrom("links/join.svg")]);
    if (code) URL.revokeObjectURL(code);
    [known, code, copied] = [links, URL.createObjectURL(picture), ""];
  };
  /** @param {string} name */
  const revoke = (name) => attempt(() => sendTo("links/revoke", { name, fight: FIGHT }).then(load));
  /** @param {string} address */
  const choose = (address) => attempt(() => sendTo("links/address", { address, fight: FIGHT }).then(load));
  /** @param {Server.FightLinks} links */
  const addresses = ({ address, adapters }) => {
    /** @type {Choice[]} */
    const choices = adapters.map((each) => [each.address, `${each.address} (${each.name})`]);
    // The machine may have changed networks since the server started.
    if (choices.length > 0 && !adapters.some((each) => each.address === address))
      choices.unshift([address, `${address} (not on a network)`]);
    return (
      choices.length > 1 &&
      line(
        field(
          "If phones can't connect, try another address",
          menu({ value: address, onchange: ({ currentTarget }) => choose(currentTarget.value) }, choices),
        ),
      )
    );
  };
  /**
   * @param {OnButton} event
   * @param {string} url
   */
  const copy = (event, url) => {
    copied = copyBeside(event) ? url : "";
    redraw();
  };
  /**
   * @param {string} text
   * @param {string} name
   * @param {string} url
   */
  const link = (text, name, url) =>
    h(
      "div",
      { class: "gm-link" },
      h("b", {}, text),
      h("input", { readonly: true, value: url, "aria-label": `${text} link` }),
      button(copied === url ? "Copied" : "Copy", (event) => copy(event, url)),
      button("Revoke", () => revoke(name), { "aria-label": `Revoke ${text}`, title: "The old link stops working" }),
    );
  openDialog(
    "Players",
    () =>
      known && [
        !known.reachable &&
          h(
            "p",
            { class: "gm-hint" },
            "Phones can't reach this machine yet. Stop Fracas, start it with the Start Fracas file or ",
            h("code", {}, "fracas serve --lan"),
            ", and have them join the same Wi-Fi.",
          ),
        h(
          "div",
          { class: "gm-join" },
          h("img", { src: code, alt: "QR code of the join link" }),
          h("p", {}, "Players scan this and pick their character. The display link is a read-only view for a TV."),
        ),
        addresses(known),
        link("Join", "join", known.links.join),
        link("Display", "table", known.links.table),
        Object.entries(known.links.players).map(([name, url]) => link(name, name, url)),
        line(button("Revoke all", () => revoke("all"))),
      ],
  );
  attempt(load);
}
