import { h } from "../shared/dom.js";

/**
 * A link into the manual. It opens beside the page, so that nothing half done is lost.
 * @param {string} path Such as "playing/". That of the contents is empty.
 * @param {...Child} label
 */
export const helpLink = (path, ...label) =>
  h("a", { key: `help ${path}`, class: "help-link", href: `/help/${path}`, target: "_blank" }, label);
