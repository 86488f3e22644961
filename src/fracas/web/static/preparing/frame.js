// What every page but a fight's has round it: the way to the others, and a place for a refusal.

import { helpLink } from "../components/help.js";
import { icon } from "../components/icons.js";
import { h, patch } from "../shared/dom.js";
import { HOME } from "../shared/server.js";

const PAGES = [
  { path: "", name: "Fights", drawing: "attack", help: "" },
  { path: "encounters", name: "Encounters", drawing: "map", help: "preparing/encounters/" },
  { path: "library", name: "Library", drawing: "book", help: "preparing/library/" },
  { path: "parties", name: "Parties", drawing: "party", help: "preparing/parties/" },
  { path: "systems", name: "Systems", drawing: "bag", help: "house-systems/" },
  { path: "lab", name: "Lab", drawing: "odds", help: "preparing/lab/" },
  { path: "discord", name: "Discord", drawing: "post", help: "running/discord/" },
  { path: "backups", name: "Backups", drawing: "shield", help: "running/backups/" },
];

/** All of the page but a question that is put over it. */
export const framed = h("div", { class: "framed" });
document.body.append(framed);

/**
 * @param {string} path Of one of the GM's pages, such as "library". The home page's is empty.
 * @param {Values} [query]
 */
export function addressOf(path, query = {}) {
  const search = String(new URLSearchParams(query));
  return `${HOME}${path && `/${path}`}${search && `?${search}`}`;
}

/**
 * Draw the whole page.
 * @param {string} path
 * @param {string} refusal One that belongs to no field.
 * @param {...Child} content With its one h1.
 */
export function frame(path, refusal, ...content) {
  const links = PAGES.map((page) =>
    h(
      "a",
      { key: page.path, href: addressOf(page.path), "aria-current": page.path === path ? "page" : null },
      icon(page.drawing),
      page.name,
    ),
  );
  const help = PAGES.find((page) => page.path === path)?.help ?? "";
  patch(
    framed,
    h(
      "header",
      { class: "masthead" },
      h("a", { class: "title wordmark", href: HOME }, "Fracas"),
      h("nav", { "aria-label": "Pages" }, links, helpLink(help, icon("search"), "Help")),
      h("p", { class: "banner", role: "alert", hidden: !refusal }, refusal),
    ),
    h("main", { class: "sheet" }, content),
  );
}

/**
 * @param {string} title
 * @param {string} about
 * @param {...Child} actions
 */
export const heading = (title, about, ...actions) =>
  h(
    "div",
    { key: "heading", class: "heading" },
    h("div", {}, h("h1", {}, title), about && h("p", { class: "quiet" }, about)),
    h("div", { class: "row" }, actions),
  );

/**
 * @param {string} title
 * @param {...Child} content
 */
export const part = (title, ...content) =>
  h("section", { key: title, class: "part", "aria-label": title }, h("h2", { class: "title" }, title), content);

/**
 * In place of a list that has nothing in it yet.
 * @param {string} drawing
 * @param {string} words
 * @param {...Child} actions
 */
export const nothingYet = (drawing, words, ...actions) =>
  h("div", { class: "nothing-yet" }, icon(drawing), h("p", {}, words), h("div", { class: "row" }, actions));

/** @param {number} seconds */
export const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
