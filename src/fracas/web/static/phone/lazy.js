// Parts of the page that load when they are first drawn, so that a phone on a weak signal shows its sheet at once.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} path */
function style(path) {
  const href = `/static/${path}`;
  if (!styles.has(path)) {
    /** @type {Promise<unknown>} */
    const loading = new Promise((onload, onerror) =>
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
    );
    styles.set(path, loading);
  }
  return styles.get(path);
}

/**
 * Gives a function that draws with the module, or else stands in for it and redraws once it has come.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {...string} paths its style sheets
 */
export function onDemand(load, ...paths) {
  /** @type {Module | undefined} */
  let loaded;
  let asked = false;
  let failed = false;
  /**
   * @param {() => void} redraw
   * @param {(module: Module) => Child} draw
   */
  return (redraw, draw) => {
    if (loaded) return draw(loaded);
    if (!asked) {
      asked = true;
      Promise.all([load(), Promise.all(paths.map(style))])
        .then(
          ([module]) => (loaded = module),
          () => (failed = true),
        )
        .then(redraw);
    }
    // A browser remembers that a script failed to load, until the page is loaded again.
    if (failed) return button("This part did not load. Try again", () => location.reload());
    return h("p", { class: "quiet" }, "Loading…");
  };
}
