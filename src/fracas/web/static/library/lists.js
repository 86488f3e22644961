// What the lists of creatures and of spells share: tabs, filters and pages.

import { icon } from "../components/icons.js";
import { field } from "../preparing/field.js";
import { addressOf } from "../preparing/frame.js";
import { stepInList } from "../preparing/list-keys.js";
import { go, news, only, place } from "../preparing/place.js";
import { button, input, menu } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { Refusal, Unreachable } from "../shared/server.js";

const TYPING = 120; // ms between keys, within which no search is made

/** @type {[string, string, Values][]} */
const TABS = [
  ["Creatures", "bite", {}],
  ["Spells", "spell", { spells: "1" }],
  ["Import", "add", { import: "1" }],
];

let timer = 0;

/** @param {number} count */
export const figure = (count) => count.toLocaleString("en");

/**
 * What was picked, or why it is not there: an address can outlive what it names.
 * @template Opened
 * @param {Promise<Opened> | undefined} fetching
 * @returns {Promise<[Opened | null, string]>}
 */
export async function orWhyNot(fetching) {
  try {
    return [(await fetching) ?? null, ""];
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Unreachable) throw error;
    return [null, error.message];
  }
}

export const newsLine = () => h("p", { key: "news", class: "library-news", role: "status" }, news);

/** @param {string} current */
export const tabs = (current) =>
  h(
    "nav",
    { key: "tabs", class: "library-tabs", "aria-label": "Library" },
    TABS.map(([name, drawing, query]) =>
      h(
        "a",
        {
          key: name,
          href: addressOf("library", query),
          "aria-current": name === current ? "true" : null,
          onclick: (event) => {
            if (event.ctrlKey || event.metaKey || event.shiftKey) return;
            event.preventDefault();
            go(query);
          },
        },
        icon(drawing),
        name,
      ),
    ),
  );

/**
 * The boxes and menus above a list. A change goes back to its first page.
 * @param {string[]} keys The parts of the address that say what is listed.
 */
export function filters(keys) {
  /** @param {Values} change */
  const narrow = (change) => go({ ...only(keys), ...change }, { replace: true });
  /** @param {On<HTMLInputElement>} event */
  const typed = ({ currentTarget: box }) => {
    clearTimeout(timer);
    timer = setTimeout(() => box.isConnected && narrow({ words: box.value }), TYPING);
  };
  return {
    /** @param {string} label */
    search(label) {
      // The address lags behind the keys, and must not be written back over them.
      const box = /** @type {HTMLInputElement | null} */ (find("#field-words:focus"));
      const value = box ? box.value : (place.words ?? "");
      return field("words", label, {}, (props) =>
        input("words", { ...props, type: "search", value, oninput: typed, "data-first": true }),
      );
    },
    /**
     * @param {string} key
     * @param {string} label
     * @param {Choice[]} choices The first holds unless the address has another.
     */
    choice(key, label, choices) {
      const values = choices.map((each) => String(Array.isArray(each) ? each[0] : each)),
        value = place[key] ?? values[0];
      return field(key, label, {}, (props) =>
        menu(
          { ...props, value, onchange: ({ currentTarget }) => narrow({ [key]: currentTarget.value }) },
          values.includes(value) ? choices : [...choices, value],
        ),
      );
    },
    mine: () =>
      h(
        "label",
        { class: "library-tick" },
        h("input", {
          type: "checkbox",
          checked: Boolean(place.mine),
          onchange: ({ currentTarget }) => narrow({ mine: currentTarget.checked ? "1" : "" }),
        }),
        "Only mine",
      ),
  };
}

/**
 * @param {Server.Paging} paging
 * @param {string[]} keys
 */
export function pager({ total, first, last, page, pages }, keys) {
  /**
   * @param {string} label
   * @param {string} drawing
   * @param {number} to
   */
  const turn = (label, drawing, to) =>
    button(icon(drawing), () => to >= 1 && to <= pages && show(to), {
      "aria-label": label,
      "aria-disabled": to < 1 || to > pages,
    });
  /** @param {number} to */
  const show = (to) => go({ ...only(keys), page: String(to) }).then(() => find(".library-rows")?.scrollTo(0, 0));
  return h(
    "div",
    { key: "pager", class: "library-pager" },
    h("p", { id: "count", role: "status" }, `${figure(first)}–${figure(last)} of ${figure(total)}`),
    pages > 1 && [
      turn("Previous page", "left", page - 1),
      h("input", {
        type: "number",
        min: 1,
        max: pages,
        value: page,
        "aria-label": `Page, of ${pages}`,
        onchange: ({ currentTarget: box }) => {
          box.value = String(Math.min(pages, Math.max(1, Math.trunc(Number(box.value)))));
          show(Number(box.value));
        },
      }),
      turn("Next page", "right", page + 1),
    ],
  );
}

/**
 * One Tab passes the whole list, and the arrow keys move in it.
 * @param {string} label
 * @param {{key: string, chosen: boolean, content: Child, to: Values}[]} rows
 */
export function rowList(label, rows) {
  const stop = rows.find((row) => row.chosen) ?? rows[0];
  /**
   * @param {Values} to
   * @param {OnButton} event
   */
  const pick = async (to, { detail }) => {
    await go(to, { replace: true });
    // On a narrow screen, what was picked is below the list.
    if (detail && matchMedia("(max-width: 700px)").matches) find("#preview")?.scrollIntoView();
  };
  return h(
    "ul",
    { key: "rows", class: "library-rows", "aria-label": label },
    rows.map((row) =>
      h(
        "li",
        { key: row.key },
        button(row.content, (event) => pick(row.to, event), {
          "aria-pressed": row.chosen,
          tabindex: row === stop ? 0 : -1,
          onkeydown: (event) => stepInList(event)?.click(),
        }),
      ),
    ),
  );
}
