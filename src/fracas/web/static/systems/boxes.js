// The control for one key of a system, bound to its place in the tables.

import { icon } from "../components/icons.js";
import { field } from "../preparing/field.js";
import { button, form, input, menu } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { formulaHelp } from "./formula-help.js";
import { KEYS, TIES } from "./keys.js";
import { render } from "./page.js";
import { keysOf, listOf, nameOf } from "./tables.js";

/**
 * @import {Key} from "./keys.js"
 * @import {Path} from "./tables.js"
 * @typedef {On<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>} OnBox
 */

const WIDE = ["text", "lines", "tick", "ties"];

/** The formula whose help is open. */
let helping = "";
/** A list as it is being typed, with its last comma. */
let typed = { name: "", text: "" };
/** @type {Values} Why a name could not be added. */
let refused = {};
/** @type {Set<string>} */
const unfolded = new Set();

/**
 * @param {string} text
 * @param {string} between
 */
const itemsOf = (text, between) =>
  text
    .split(between)
    .map((each) => each.trim())
    .filter(Boolean);

/** @param {Path} path */
export const focusOn = (path) => find(`[id^="field-${encodeURIComponent(nameOf(path))}"]`)?.focus();

/**
 * @param {string} drawing
 * @param {string} label
 * @param {() => void} act
 * @param {boolean} [disabled]
 */
export const iconButton = (drawing, label, act, disabled = false) =>
  button(icon(drawing), act, { class: "plain", "aria-label": label, title: label, disabled });

/** One drawing of the form. It notes which keys it has a place for. */
export class Boxes {
  /** @param {import("./work.js").Work} work */
  constructor(work) {
    this.work = work;
    /** @type {Set<string>} */
    this.placed = new Set();
    /** How many of the controls so far have something of the GM's in them, or a mistake. */
    this.inUse = 0;
  }

  /**
   * It opens once anything in it is in use, and never closes by itself.
   * @param {string} title
   * @param {Path} path Tells it from others of that title.
   * @param {() => Child} draw
   */
  folded(title, path, draw) {
    const [name, before] = [`${nameOf(path)} ${title}`, this.inUse];
    const content = draw();
    if (this.inUse > before) unfolded.add(name);
    const body = h("div", { class: "stack" }, content);
    return h("details", { key: title, open: unfolded.has(name) }, h("summary", {}, title), body);
  }

  /** @param {...string} names As in KEYS. */
  keys(...names) {
    return h(
      "div",
      { class: "boxes" },
      names.map((name) => {
        const path = name.split(".");
        return this.box(path, KEYS[name], this.usual(path));
      }),
    );
  }

  /** @param {string[]} path */
  usual(path) {
    return this.work.defaults[path[path.length - 2] ?? ""]?.[path[path.length - 1]];
  }

  /**
   * A mistake in a whole table or list.
   * @param {Path} path
   */
  mistakeIn(path) {
    const name = nameOf(path);
    const mistake = this.work.mistakes[name];
    this.placed.add(name);
    if (mistake) this.inUse++;
    return mistake && h("p", { key: "mistake", class: "refusal", tabindex: -1, "aria-invalid": true }, mistake);
  }

  /**
   * @param {Path} path
   * @param {Key} key
   * @param {unknown} [usual] What it is when the file does not say.
   * @param {boolean} [always] Whether the file says so even then.
   * @returns {Child}
   */
  box(path, key, usual, always = false) {
    const [{ work }, name] = [this, nameOf(path)];
    const value = work.get(path) ?? usual;
    /** @param {unknown} next */
    const put = (next) => work.put(path, next, always ? undefined : usual);
    const overruled = work.tried?.overruled[name];
    const hint = overruled ? `The option “${overruled}” sets this instead, at its default. See Options.` : key.hint;
    const isOption = typeof value === "string" && value.startsWith("$");
    this.placed.add(name);
    if (work.get(path) || work.mistakes[name]) this.inUse++;
    /** @param {(props: Record<string, unknown>) => Child} control */
    const labelled = (control) => field(name, key.label, work.mistakes, control, hint);
    /** @type {Child} */
    let drawn;
    if (key.kind === "ties") drawn = this.ties(path, key, put, overruled && hint);
    else if (key.kind === "tick" && !isOption) drawn = this.tick(path, key.label, String(value) === "true", put);
    else if (key.kind === "tick")
      drawn = labelled((props) => choices(props, { true: "Yes", false: "No" }, value, (word) => put(word === "true")));
    else if (key.kind === "choice") drawn = labelled((props) => choices(props, key.choices ?? {}, value, put));
    else if (key.kind === "formula") return this.formula(path, key.label, value, put, labelled);
    else drawn = labelled((props) => textBox(this.work, props, name, key.kind, value, put));
    return h("div", { key: name, "data-wide": WIDE.includes(key.kind) }, drawn);
  }

  /**
   * @param {Path} path
   * @param {string} label
   * @param {boolean} checked
   * @param {(checked: boolean) => void} put
   */
  tick(path, label, checked, put) {
    const box = h("input", { type: "checkbox", checked, onchange: (event) => put(event.currentTarget.checked) });
    return [h("label", { class: "tick" }, box, label), this.mistakeIn(path)];
  }

  /**
   * @param {Path} path
   * @param {string} label
   * @param {unknown} value
   * @param {(value: unknown) => void} put
   * @param {(control: (props: Record<string, unknown>) => Child) => Child} labelled
   */
  formula(path, label, value, put, labelled) {
    const name = nameOf(path);
    const toggle = () => {
      helping = helping === name ? "" : name;
      render();
    };
    /** @param {string} piece */
    const insert = (piece) => {
      const box = /** @type {HTMLInputElement} */ (document.getElementById(`field-${encodeURIComponent(name)}`));
      const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
      const before = `${box.value.slice(0, start).replace(/[^\s(]$/, "$& ")}${piece}`;
      put(before + box.value.slice(end).replace(/^[^\s),]/, " $&"));
      box.focus();
      box.setSelectionRange(before.length, before.length);
    };
    const help = { "aria-label": `What can go in: ${label}`, "aria-expanded": helping === name };
    return h(
      "div",
      { key: name, "data-wide": helping === name || /^(foes\.)?score$/.test(name) },
      labelled((props) =>
        h(
          "div",
          { class: "formula" },
          textBox(this.work, props, name, "formula", value, put),
          button("?", toggle, help),
        ),
      ),
      helping === name && formulaHelp(this.work, insert),
    );
  }

  /**
   * @param {Path} path
   * @param {Key} key
   * @param {(ties: unknown[]) => void} put
   * @param {string} [hint]
   */
  ties(path, { label }, put, hint) {
    const ties = listOf(this.work.get(path)).map(String);
    const ways = { ...TIES, "": "The higher wins in…" };
    /**
     * @param {number} at
     * @param {...string} instead
     */
    const change = (at, ...instead) => put([...ties.slice(0, at), ...instead, ...ties.slice(at + 1)]);
    const rows = ties.map((tie, at) => {
      // While a formula is being typed it may pass through one of the ways, and its box has to stay.
      const id = `tie-${nameOf(path)}-${at}`;
      const named = keysOf(TIES).includes(tie) && document.activeElement?.id !== id;
      return h(
        "li",
        { class: "row" },
        choices({ "aria-label": `Tie-break ${at + 1}` }, ways, named ? tie : "", (way) => change(at, way || "dex")),
        !named &&
          textBox(
            this.work,
            { id, "aria-label": `Stat or formula of tie-break ${at + 1}` },
            id,
            "formula",
            tie,
            (text) => change(at, String(text)),
          ),
        iconButton("close", `Remove tie-break ${at + 1}`, () => change(at)),
      );
    });
    const unused = keysOf(TIES).find((way) => !ties.includes(way)) ?? "dex";
    return h(
      "div",
      { class: "ties", role: "group", "aria-label": label },
      h("b", {}, label),
      rows.length > 0 && h("ol", {}, rows),
      this.mistakeIn(path),
      h(
        "small",
        { class: "quiet" },
        hint || `${ties.length > 0 ? "After that, w" : "W"}hoever was added first goes first.`,
      ),
      button([icon("add"), "Add a tie-break"], () => change(ties.length, unused)),
    );
  }

  /**
   * A box for the name of one more thing in a table.
   * @param {Path} path
   * @param {string} label
   * @param {string} verb
   * @param {(name: string) => unknown} starter
   * @param {(typed: string) => string} [spelled]
   */
  adder(path, label, verb, starter, spelled = (words) => words.toLowerCase()) {
    const name = `new ${nameOf(path)}`;
    /**
     * @param {Values} values
     * @param {HTMLFormElement} sent
     */
    const add = (values, sent) => {
      const word = spelled(values.name);
      const taken = keysOf(this.work.get(path)).includes(word);
      if (taken) refused = { [name]: `There is already one called ${word}.` };
      else if (!word) refused = { [name]: "Give it a name." };
      else refused = {};
      if (refused[name]) return render();
      sent.reset();
      this.work.put([...path, word], starter(word));
      focusOn([...path, word]);
    };
    const box = field(name, label, refused, (props) =>
      h("div", { class: "formula" }, input("name", { ...props, autocapitalize: "off" }), h("button", {}, verb)),
    );
    return form({ key: name, class: "adder" }, add, box);
  }
}

/**
 * A menu. What the file has is on it, even if it is none of the choices.
 * @param {Record<string, unknown>} props
 * @param {Values} known
 * @param {unknown} value
 * @param {(word: string) => void} put
 */
export function choices(props, known, value, put) {
  const word = String(value ?? "");
  const other = word.startsWith("$") ? `As the option “${word.slice(1)}” says` : word;
  const all = Object.entries(keysOf(known).includes(word) ? known : { ...known, [word]: other });
  return menu({ ...props, value: word, onchange: (event) => put(event.currentTarget.value) }, all);
}

/**
 * @param {import("./work.js").Work} work
 * @param {Record<string, unknown>} props
 * @param {string} name
 * @param {Key["kind"]} kind
 * @param {unknown} value
 * @param {(value: string | number | string[]) => void} put
 */
function textBox(work, props, name, kind, value, put) {
  const between = { list: ", ", lines: "\n" }[String(kind)];
  /** @param {string} text */
  const meant = (text) => {
    if (between) return itemsOf(text, between[0]);
    return kind === "number" && /^\s*-?\d{1,9}\s*$/.test(text) ? Number(text) : text;
  };
  const asTyped = typed.name === name && JSON.stringify(meant(typed.text)) === JSON.stringify(value);
  const all = {
    ...props,
    value: asTyped ? typed.text : listOf(value).join(between),
    /** @param {OnBox} event */
    oninput: ({ currentTarget }) => {
      typed = { name, text: currentTarget.value };
      work.type(() => put(meant(typed.text)));
    },
  };
  if (kind === "text" || kind === "lines") return h("textarea", { ...all, rows: 3 });
  const code = kind === "formula" ? { class: "code", spellcheck: "false", autocapitalize: "off" } : {};
  return h("input", { ...all, ...code, type: "text", autocomplete: "off" });
}
