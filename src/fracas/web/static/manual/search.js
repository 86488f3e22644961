// The manual's search box. MkDocs's own worker holds the index, which loads when the box is first used.

import { find, h, patch } from "../shared/dom.js";
import { sure } from "../shared/sure.js";

/** @typedef {{location: string, title: string, summary: string}} Found */

const MOST = 12;
const box = /** @type {HTMLInputElement} */ (sure(find("#search")));
const panel = sure(find("#found"));
/** @type {Worker | null} */
let worker = null;
let ready = false;

// Anything but words would be read as the index's own query language.
const words = () => box.value.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** @param {Found} found */
const row = ({ location, title, summary }) =>
  h(
    "li",
    { key: location },
    h("a", { href: `/help/${location}`, onclick: clear }, plain(title)),
    " ",
    h("span", { class: "quiet" }, pageOf(location)),
    h("p", {}, `${plain(summary).replace(/\s+\S*$/, "")} …`),
  );

/**
 * The index has its text as HTML.
 * @param {string} html
 */
const plain = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent.replaceAll("\\|", "|");

/**
 * The name of the page that a part is on, from the contents.
 * @param {string} location
 */
const pageOf = (location) => find(`#all-pages [href="/help/${location.split("#")[0]}"]`)?.textContent;

/** @param {Child} content */
function show(content) {
  panel.hidden = !words().length;
  patch(panel, content);
  if (!panel.hidden) scrollTo(0, 0);
}

/** @param {MessageEvent<{allowSearch?: boolean, results?: Found[]}>} event */
function onMessage({ data: { allowSearch, results } }) {
  if (allowSearch) {
    ready = true;
    search();
  }
  if (!results) return;
  // A whole page matches wherever one of its parts does, and the part is the better answer.
  const parts = results.filter(({ location }) => location.includes("#")).slice(0, MOST);
  show(parts.length ? h("ul", {}, parts.map(row)) : h("p", {}, "Nothing was found. Try other words."));
}

function search() {
  if (!worker) {
    worker = new Worker("/help/search/worker.js");
    worker.onmessage = onMessage;
    worker.onerror = () => show(h("p", {}, "Search needs Fracas to be running. Start it, and load this page again."));
    worker.postMessage({ init: true });
  }
  const terms = words().map((word) => `${word}^10 title:${word}^20 ${word}*`);
  if (ready && terms.length) worker.postMessage({ query: terms.join(" ") });
  else show(h("p", {}, "Searching…"));
}

function clear() {
  box.value = "";
  panel.hidden = true;
}

box.addEventListener("input", search);
