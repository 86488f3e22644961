// What the GM has chosen in the Lab's form, as a request and back again.

/**
 * A `source` is the JSON of a kind and a name, since a fight and an encounter may share one.
 * @typedef {"compare" | "balance" | "day"} Task
 * @typedef {{source: string, rest: string}} Leg
 * @typedef {ReturnType<typeof freshChoices>} Choices
 */

/** @param {{fight?: string, encounter?: string}} named */
export const sourceOf = ({ fight, encounter }) => JSON.stringify(fight ? ["fight", fight] : ["encounter", encounter]);

/** @param {string} source */
function named(source) {
  const [kind, name] = JSON.parse(source);
  return { [kind]: name };
}

/**
 * @param {string} source
 * @param {string[]} ticked
 */
export const freshChoices = (source, ticked) => ({
  task: /** @type {Task} */ ("compare"),
  source,
  own: true,
  ticked,
  more: "",
  vary: "",
  measure: "all_pcs_drop",
  risk: "10",
  system: "",
  later: /** @type {Leg[]} */ ([{ source, rest: "short" }]),
  tactic: "random",
  spend: "",
  count: "",
  seed: "1",
});

/**
 * @param {string} text
 * @param {string} between
 */
const parts = (text, between) =>
  text
    .split(between)
    .map((each) => each.trim())
    .filter(Boolean);

/**
 * @param {Choices} chosen
 * @returns {Server.LabRequest}
 */
export function requestOf(chosen) {
  const { task, system, tactic, spend } = chosen;
  const [first, bots] = [named(chosen.source), { tactic, spend, seed: Number(chosen.seed) }];
  const fights = Number(chosen.count) || null;
  if (task === "day") {
    const later = chosen.later.map(({ source, rest }) => ({ ...named(source), rest_before: rest }));
    return { day: { ...bots, system, days: fights, encounters: /** @type {Server.InADay[]} */ ([first, ...later]) } };
  }
  if (task === "balance") {
    return { balance: { ...first, ...bots, fights, system, risk: Number(chosen.risk) / 100, measure: chosen.measure } };
  }
  const systems = [...chosen.ticked, ...parts(chosen.more, ",")];
  return { compare: { ...first, ...bots, fights, systems, own_system: chosen.own, vary: parts(chosen.vary, "\n") } };
}

/**
 * What the request does not speak of stays as in `chosen`.
 * @param {Server.LabRequest} request
 * @param {Choices} chosen
 * @param {string[]} ids The systems that have a box to tick.
 * @returns {Choices}
 */
export function choicesOf({ compare, balance, day }, chosen, ids) {
  const { tactic = "random", spend = "", seed = 1 } = compare ?? balance ?? day ?? {};
  const source = sourceOf(compare ?? balance ?? day?.encounters[0] ?? {});
  const count = String(compare?.fights ?? balance?.fights ?? day?.days ?? "");
  const shared = { ...chosen, source, tactic, spend, seed: String(seed), count };
  if (day) {
    const later = day.encounters.slice(1).map((each) => ({ source: sourceOf(each), rest: each.rest_before ?? "none" }));
    return { ...shared, task: "day", system: day.system ?? "", later };
  }
  if (balance) {
    const { system = "", measure = chosen.measure, risk = 0.1 } = balance;
    return { ...shared, task: "balance", system, measure, risk: String(Number((100 * risk).toFixed(6))) };
  }
  const { systems = [], vary = [], own_system: own = false } = compare ?? {};
  const more = systems.filter((id) => !ids.includes(id)).join(", ");
  return {
    ...shared,
    task: "compare",
    own,
    ticked: systems.filter((id) => ids.includes(id)),
    more,
    vary: vary.join("\n"),
  };
}
