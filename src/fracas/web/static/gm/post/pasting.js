// A player's post, pasted: what it would do, and then doing it.

import { control, form, menu } from "../../shared/controls.js";
import { h, prose } from "../../shared/dom.js";
import { sendTo } from "../../shared/server.js";
import { sure } from "../../shared/sure.js";
import { field, line } from "../layout.js";
import { attempt, closeIf, fight, redraw, run } from "../state.js";

// It outlasts the tab and the panel, until it is applied.
let pasted = { text: "", by: "" };

export function pasteTab() {
  const pcs = fight()
    .view.combatants.filter((who) => who.flags?.includes("pc"))
    .map((who) => who.name);
  const first = pcs.find((name) => fight().view.up.includes(name)) ?? pcs[0] ?? "gm";
  /** @type {(Server.Preview & {by: string}) | null} */
  let seen = null;
  let asked = 0;
  let timer = 0;
  if (!pasted.text) pasted.by = first;
  /** @param {OnForm} event */
  const oninput = ({ currentTarget }) => {
    pasted = { text: control(currentTarget, "text").value, by: control(currentTarget, "by").value };
    preview();
    redraw();
  };
  const preview = () => {
    const mine = ++asked;
    const body = pasted;
    seen = null;
    clearTimeout(timer);
    timer = setTimeout(
      () =>
        body.text.trim() &&
        attempt(async () => {
          const found = await sendTo("preview", body);
          if (mine === asked) seen = { ...found, by: body.by };
        }),
      200,
    );
  };
  const apply = () => {
    const applied = sure(seen);
    const { commands, by } = applied;
    seen = null;
    redraw();
    run(commands.join("\n"), { by }).then((done) => {
      if (done) pasted = { text: "", by };
      else seen = applied;
      closeIf(done);
      redraw();
    });
  };
  preview();
  return () =>
    form(
      { class: "gm-stack", oninput },
      () => seen && !seen.refusal && apply(),
      field(
        "Whose post",
        menu({ name: "by", value: pasted.by }, [...pcs, ["gm", "The GM: a batch of commands, one on a line"]]),
      ),
      field(
        "The post. A command is a line that starts with ! or /, or is in [[double brackets]].",
        h("textarea", { name: "text", rows: 8, value: pasted.text }),
      ),
      h(
        "div",
        { id: "preview", class: "gm-preview", role: "status" },
        seen && [
          seen.warnings.map((text) => h("p", { class: "gm-hint" }, h("b", {}, "Check this: "), text)),
          seen.commands.map((command) => h("p", {}, h("code", {}, command))),
          seen.told.map((told) => h("p", { class: "quiet" }, prose(told))),
          seen.rolls && h("p", { class: "quiet" }, "Then dice are rolled."),
          seen.unmarked.map((text) => h("p", {}, `Not marked, so left out: ${text}`)),
          seen.doubts.map((text) => h("p", { class: "refusal" }, prose(`Will not be done: ${text}`))),
          seen.refusal && h("p", { class: "refusal" }, prose(seen.refusal)),
        ],
      ),
      line(
        h(
          "button",
          { class: "primary", disabled: !seen || Boolean(seen.refusal) },
          seen?.warnings.length ? "Apply anyway" : "Apply",
        ),
      ),
    );
}
