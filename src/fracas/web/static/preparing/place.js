// Where the GM is on a page that has several views. It is all in the address, so that reload and Back work.

import { find, h } from "../shared/dom.js";
import { attempts } from "../shared/errands.js";
import { closeDraft } from "./draft.js";
import { addressOf, frame } from "./frame.js";

/**
 * @typedef {object} View
 * @property {(isLatest: () => boolean) => Promise<void>} load Replies can overtake each other.
 * @property {() => Child} draw
 */

export const { attempt, refusal } = attempts(render);

const inTheAddress = () => Object.fromEntries(new URLSearchParams(location.search));

/** @type {Values} */
export let place = inTheAddress();
/** @type {(place: Values) => View} */
let viewOf;
/** @type {View | null} */
let shown = null;
let loads = 0;
let page = { path: "", title: "" };
/** What was last done, such as "Saved Bogle." */
export let news = "";

export function render() {
  frame(page.path, refusal(), shown ? shown.draw() : h("h1", {}, page.title));
}

/** Fetch afresh what is shown. */
export function load() {
  const number = ++loads,
    view = viewOf(place),
    isLatest = () => number === loads;
  return attempt(async () => {
    await view.load(isLatest);
    if (!isLatest() || view === shown) return;
    const first = !shown;
    shown = view;
    render();
    scrollTo(0, 0);
    if (!first) find("main [data-first]")?.focus({ preventScroll: true });
  });
}

/**
 * @param {Values} next What is empty is left out.
 * @param {{replace?: boolean, told?: string}} [how] With `replace`, Back skips where the GM is now.
 */
export async function go(next, { replace = false, told = "" } = {}) {
  if (!(await closeDraft())) return;
  place = Object.fromEntries(Object.entries(next).filter(([, value]) => value));
  news = told;
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(page.path, place));
  await load();
}

/**
 * @param {string} path
 * @param {string} title Until a view has loaded.
 * @param {typeof viewOf} choose
 */
export function begin(path, title, choose) {
  [page, viewOf] = [{ path, title }, choose];
  addEventListener("popstate", async () => {
    if (!(await closeDraft())) return history.pushState(null, "", addressOf(page.path, place));
    [place, news] = [inTheAddress(), ""];
    load();
  });
  load();
}

/**
 * Those parts of the address.
 * @param {string[]} keys
 * @returns {Values}
 */
export const only = (keys) => Object.fromEntries(keys.flatMap((key) => (place[key] ? [[key, place[key]]] : [])));
