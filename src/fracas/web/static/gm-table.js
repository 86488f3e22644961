// The dialogs about the whole table: its system, its players' links, and saving or ending the fight.

import { h, prose } from "./dom.js";
import { attempt, button, closeIf, copyFrom, field, form, input, line, menu, openDialog, redraw, run, state } from "./gm-state.js";
import { FIGHT, request } from "./server.js";

const DICE = [["auto", "Fracas rolls everything"], ["players", "Players roll real dice"], ["typed", "Everyone rolls real dice"]];
const RULES = [["5e", "Fifth edition"], ["osr", "Old school"], ["freeform", "Freeform: the GM says"]];

function setting(text, value, values, command) {
  const onchange = async ({ currentTarget: box }) => (await run(command(box.value))) || (box.value = value);
  return field(text, values.length ? menu({ value, onchange }, values) : h("input", { value, onchange }));
}

function options(known, view) {
  return Object.entries(known).map(([key, option]) => {
    const value = String(view.options[key] ?? option.default);
    const values = option.values.length ? [...new Set([...option.values, value])] : [];
    return h("div", { class: "gm-option", key },
      setting(key.replaceAll("_", " "), value, values, (chosen) => `option ${key}=${chosen}`), h("p", { class: "quiet" }, prose(option.help)));
  });
}

export function openSystem() {
  let catalog = null, shown = state.snapshot.view.system;
  const show = (id) => {
    shown = id;
    redraw();
  };
  openDialog("System and rules", () => {
    const { view } = state.snapshot, systems = catalog?.systems ?? [], system = systems.find((each) => each.id === shown);
    return [
      line(setting("Rules", view.rules, RULES, (id) => `rules ${id}`), setting("Dice", view.dice, DICE, (mode) => `dice ${mode}`)),
      catalog && h("div", { class: "gm-systems" },
        h("div", { class: "gm-list" }, systems.map((each, index) => [
          each.family !== systems[index - 1]?.family && h("h3", { class: "caption" }, each.family),
          button([each.name, each.id === view.system && " ✓"], () => show(each.id), { title: each.summary, "aria-current": each.id === shown }),
        ])),
        h("div", { class: "gm-stack", tabindex: 0 },
          system && [
            h("h3", {}, system.name), h("p", {}, h("b", {}, system.summary)), h("p", {}, prose(system.rule)), h("p", { class: "quiet" }, system.credit),
            system.id === view.system ? options(system.options, view)
              : line(button("Use this system", () => run(`system ${system.id}`).then(closeIf), { class: "primary" }),
                view.stage === "running" && "It takes over from the next round."),
          ],
          h("details", {}, h("summary", {}, "Options for every system"), options(catalog.options, view)))),
    ];
  });
  attempt(async () => (catalog = await request("catalog")));
}

export function openPlayers() {
  let known = null, code = null, copied = null;
  const load = async () => {
    const [links, picture] = await Promise.all([request("links"), request("links/join.svg")]);
    if (code) URL.revokeObjectURL(code);
    [known, code, copied] = [links, URL.createObjectURL(picture), null];
  };
  const revoke = (name) => attempt(() => request("links/revoke", { body: { name, fight: FIGHT } }).then(load));
  const copy = (event, url) => {
    copied = copyFrom(event.currentTarget.parentNode.querySelector("input")) ? url : null;
    redraw();
  };
  const link = (text, name, url) => h("div", { class: "gm-link" },
    h("b", {}, text), h("input", { readonly: true, value: url, "aria-label": `${text} link` }),
    button(copied === url ? "Copied" : "Copy", (event) => copy(event, url)),
    button("Revoke", () => revoke(name), { "aria-label": `Revoke ${text}`, title: "The old link stops working" }));
  openDialog("Players", () => known && [
    !known.reachable && h("p", { class: "gm-hint" }, "Phones can't reach this machine yet. Stop Fracas, start it with ", h("code", {}, "fracas serve --lan"), ", and have them join the same Wi-Fi."),
    h("div", { class: "gm-join" }, h("img", { src: code, alt: "QR code of the join link" }),
      h("p", {}, "Players scan this and pick their character. The display link is a read-only view for a TV.")),
    link("Join", "join", known.links.join), link("Display", "table", known.links.table),
    Object.entries(known.links.players).map(([name, url]) => link(name, name, url)),
    line(button("Revoke all", () => revoke("all"))),
  ]);
  attempt(load);
}

export function openFight() {
  let saved = "";
  const keep = (path, what) => form({ class: "gm-line" },
    ({ name }) => attempt(async () => (saved = `Saved the ${what} ${(await request(path, { body: { name, fight: FIGHT } })).name}.`)),
    field(`Name of the ${what}`, input("name", { required: true })), h("button", {}, `Save ${what}`));
  openDialog("Save or end", () => [
    keep("parties", "party"), keep("encounters", "encounter"),
    h("p", { role: "status" }, saved || "An encounter keeps what the fight had before it started."),
    state.snapshot.view.stage === "running" && line(
      button("End the fight", () => run("end").then(closeIf), { class: "primary" }), button("Check morale", () => run("morale").then(closeIf))),
  ]);
}
