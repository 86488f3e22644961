// One member's part of a party's form.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { field } from "../preparing/field.js";
import { fileButton } from "../preparing/files.js";
import { attempt } from "../preparing/place.js";
import { button, input, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { HOME, sendTo } from "../shared/server.js";
import { capital } from "../shared/words.js";

/**
 * @typedef {object} Row
 * @property {number} key
 * @property {Server.Member | null} stored
 * @property {Required<Server.MemberForm>} typed
 * @property {boolean} fromLibrary
 */
/**
 * @typedef {object} Place Where a member stands in the form.
 * @property {number} index
 * @property {Row[]} rows
 * @property {Server.PartyRules} rules
 * @property {Values} mistakes
 * @property {(edit: () => unknown) => void} change
 * @property {() => void} drop
 */

const LIBRARY = " library"; // in the menu of classes, none of which begins with a space
let rowsMade = 0;
/** @type {WeakMap<Row, Row>} The player of each henchman, since a name that is being typed may be empty, or another's. */
const masters = new WeakMap();

/** @param {{name: string, dead: boolean, picture: string}} member */
export const portrait = ({ name, dead, picture }) =>
  token({
    name: name || "?",
    side: "party",
    status: dead ? "dead" : "",
    picture: picture && `${HOME}?picture=${picture}`,
  });

/**
 * @param {Server.Member | null} stored
 * @param {Server.PartyRules} rules
 * @returns {Row}
 */
export function rowOf(stored, rules) {
  const { name = "", dead = false, owner = "", picture = "", figures = {}, supplies = [] } = stored ?? {};
  const own = stored?.ready_made ? stored.calling : "";
  const calling = stored ? own : (rules.classes[0]?.name ?? "");
  const typed = {
    name,
    was: name,
    like: "",
    calling,
    level: stored ? String(stored.level ?? "") : calling && "1",
    figures: Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, String(value)])),
    hp: String(stored?.hp ?? ""),
    left: Object.fromEntries(supplies.map(({ name, left }) => [name, String(left)])),
    dead,
    owner,
    picture,
    more: "",
  };
  return { key: ++rowsMade, stored, typed, fromLibrary: false };
}

/**
 * @param {Row} row
 * @param {Row[]} rows
 */
export function noteMaster(row, rows) {
  const master = row.typed.owner && rows.find((each) => each !== row && each.typed.name === row.typed.owner);
  if (master) masters.set(row, master);
  else masters.delete(row);
}

/**
 * @param {Row} row
 * @param {Place} place
 */
export function memberForm(row, { index, rows, rules, mistakes, change, drop }) {
  const { typed, stored } = row;
  const who = typed.name || `member ${index + 1}`;
  const hasOldSheet = Boolean(stored) && !row.fromLibrary && (!typed.calling || isAsStored(row));

  /**
   * @param {string} name
   * @param {string} label
   * @param {string} value
   * @param {(typed: string) => unknown} take
   * @param {Props<HTMLInputElement>} [props]
   * @param {Child} [hint]
   */
  const box = (name, label, value, take, props = {}, hint = "") =>
    field(
      `${index}.${name}`,
      label,
      mistakes,
      (own) =>
        input(name, { ...own, ...props, value, oninput: (event) => change(() => take(event.currentTarget.value)) }),
      hint,
    );
  /**
   * @param {string} name
   * @param {string} label
   * @param {string} value
   * @param {Choice[]} choices
   * @param {(chosen: string) => unknown} take
   */
  const choice = (name, label, value, choices, take) =>
    field(`${index}.${name}`, label, mistakes, (own) =>
      menu({ ...own, value, onchange: (event) => change(() => take(event.currentTarget.value)) }, choices),
    );
  /** The boxes then say what the new sheet will fill in. */
  const takeNewSheet = () => Object.assign(typed, { figures: {}, hp: "", left: {} });

  /** @param {string} chosen */
  function chooseSheet(chosen) {
    row.fromLibrary = chosen === LIBRARY;
    Object.assign(typed, { like: "", calling: row.fromLibrary ? "" : chosen });
    if (chosen) takeNewSheet();
    typed.level = row.fromLibrary ? "" : typed.level || (chosen && "1");
  }
  /** @param {string} level */
  function setLevel(level) {
    typed.level = level;
    if (typed.calling) takeNewSheet();
  }
  /** @param {string} name */
  function rename(name) {
    for (const each of rows) if (masters.get(each) === row) each.typed.owner = name;
    typed.name = name;
  }
  /** @param {string} owner */
  function chooseOwner(owner) {
    typed.owner = owner;
    noteMaster(row, rows);
  }
  /** @param {string} most */
  function setMaximum(most) {
    if (typed.hp === String(stored?.hp)) typed.hp = "";
    typed.figures.hp = most;
  }
  const raiseOrBury = () =>
    change(() => {
      typed.dead = !typed.dead;
      if (!typed.dead && stored?.dead && stored.hp !== null) typed.hp = "1";
    });
  /** @param {File[]} files */
  const upload = ([file]) => attempt(async () => (typed.picture = (await sendTo("pictures", file)).key));

  const number = { inputmode: "numeric" };
  const givenBySheet = { placeholder: typed.calling || row.fromLibrary ? "as on the sheet" : "" };
  const players = rows.filter((each) => each !== row && each.typed.name && !each.typed.owner);
  /** @type {Choice[]} */
  const sheets = [
    ["", stored ? "Keep their sheet" : "Only these figures"],
    ...rules.classes.map(({ name }) => /** @type {Choice} */ ([name, capital(name)])),
    [LIBRARY, "From the library"],
  ];
  /** @type {Choice[]} */
  const owners = [
    ["", "A player"],
    ...players.map(({ typed }) => /** @type {Choice} */ ([typed.name, `${typed.name}, as a henchman`])),
  ];

  return h(
    "section",
    { key: row.key, class: "panel padded member-form", "aria-label": capital(who) },
    h(
      "div",
      { class: "member-side" },
      portrait(typed),
      typed.picture
        ? button("No picture", () => change(() => (typed.picture = "")))
        : fileButton("Picture", upload, { accept: "image/*" }),
    ),
    h(
      "div",
      { class: "part" },
      h(
        "div",
        { class: "fields" },
        box("name", "Name", typed.name, rename),
        choice("calling", "Class or sheet", row.fromLibrary ? LIBRARY : typed.calling, sheets, chooseSheet),
        row.fromLibrary
          ? box("like", "Name in the library", typed.like, (like) => (typed.like = like))
          : box("level", "Level", typed.level, setLevel, number),
        Object.entries(rules.figures).map(([name, label]) =>
          name === "hp"
            ? box("figures.hp", `${label}, at most`, typed.figures.hp ?? "", setMaximum, { ...number, ...givenBySheet })
            : box(
                `figures.${name}`,
                label,
                typed.figures[name] ?? "",
                (text) => (typed.figures[name] = text),
                givenBySheet,
              ),
        ),
        choice("owner", "Played by", typed.owner, owners, chooseOwner),
        !typed.dead && [
          box("hp", `${rules.figures.hp} now`, typed.hp, (hp) => (typed.hp = hp), {
            ...number,
            placeholder: stored ? "as hurt as before" : "all",
          }),
          hasOldSheet &&
            stored?.supplies.map(({ name, most }) =>
              box(
                `left.${name}`,
                `${capital(name)} left`,
                typed.left[name] ?? "",
                (left) => (typed.left[name] = left),
                number,
                `of ${most}`,
              ),
            ),
        ],
      ),
      stored &&
        h(
          "p",
          { class: "quiet known" },
          hasOldSheet
            ? [...stored.attacks, ...stored.abilities].join(" · ")
            : "Saving replaces their attacks, spells and features with those of the new sheet.",
        ),
      box(
        "more",
        "Other changes",
        typed.more,
        (more) => (typed.more = more),
        { placeholder: "optional" },
        'As after set, such as: attack="dagger +5 1d4+3" knows="bless" wis=16',
      ),
      h(
        "div",
        { class: "row" },
        stored &&
          button(
            [icon(typed.dead ? "heal" : "dead"), typed.dead ? "Raise from the dead" : "Mark as dead"],
            raiseOrBury,
          ),
        button("Take out of the party", drop, { class: "danger" }),
      ),
    ),
  );
}

/** @param {Row} row */
const isAsStored = ({ stored, typed }) =>
  Boolean(stored?.ready_made) && typed.calling === stored?.calling && typed.level === String(stored.level);
