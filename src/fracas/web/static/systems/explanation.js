// One system explained, with a sample round.

import { addressOf, heading, part } from "../preparing/frame.js";
import { button } from "../shared/controls.js";
import { download, h, prose } from "../shared/dom.js";
import { fetchFrom } from "../shared/server.js";
import { checkButton, checkReport } from "./check.js";
import { attempt, freshSeed, linkButton, remove, show, wayBack } from "./page.js";
import { sampleRound } from "./sample.js";

/**
 * @param {string} id
 * @param {number} [seed]
 */
export async function explain(id, seed = 1) {
  const system = await fetchFrom("systems/explain", { id, seed: String(seed) });
  document.title = `${system.about.name} · Fracas`;
  show(() => explanation(id, system));
}

/** @param {Record<string, Server.OptionDescription>} known */
const options = (known) =>
  h(
    "dl",
    { class: "terms" },
    Object.entries(known).map(([name, { values, help, default: usual }]) => [
      h("dt", {}, name),
      h(
        "dd",
        {},
        h("p", {}, prose(help)),
        (values.length > 0 ? values : [usual]).map((value, at) => [
          h("span", { class: "chip", "data-tone": at ? null : "accent" }, value, !at && " (default)"),
          " ",
        ]),
      ),
    ]),
  );

/** @param {Server.ReadStat[]} stats */
const statsRead = (stats) =>
  h(
    "dl",
    { class: "terms" },
    stats.map(({ name, if_missing }) => [h("dt", {}, name), h("dd", {}, `If not given: ${if_missing}`)]),
  );

/**
 * @param {string} id
 * @param {Server.ExplainedSystem} system
 */
function explanation(id, { about, house, stats, gives_away, table_options, text, sample }) {
  const drop = async () => (await remove({ id, name: about.name })) && location.replace(addressOf("systems"));
  const rulings = about.rulings.map((each) => h("li", {}, prose(each)));
  return [
    wayBack(),
    heading(
      about.name,
      about.rule && about.summary,
      house && button("Remove", () => attempt(drop), { class: "danger" }),
      button("Download", () => download(`${id}.toml`, text)),
      checkButton(async () => ({ id, text })),
      h("a", { class: "link-button", href: addressOf("lab", { system: id }) }, "Try it in the Lab"),
      linkButton(house ? "Copy" : "Start from this one", { new: "1", from: id }, !house),
      house && linkButton("Edit", { edit: id }, true),
    ),
    checkReport(text),
    h(
      "div",
      { class: "explained" },
      h(
        "div",
        { class: "panel padded stack" },
        h("p", { class: "caption" }, `${about.family} · short name: ${id}`),
        h("p", { class: "rule" }, prose(about.rule || about.summary)),
        part("Options", options(about.options)),
        stats.length > 0 && part("Stats that it reads", statsRead(stats)),
        rulings.length > 0 && part(house ? "Rulings" : "Our rulings", h("ul", {}, rulings)),
        gives_away && part("What it gives away", h("p", {}, prose(gives_away))),
        about.credit && part("Credit", h("p", {}, prose(about.credit))),
        h("details", {}, h("summary", {}, "Options under every system"), options(table_options)),
        h("details", {}, h("summary", {}, "Its file"), h("pre", {}, text)),
      ),
      sampleRound(sample, () => attempt(() => explain(id, freshSeed()))),
    ),
  ];
}
