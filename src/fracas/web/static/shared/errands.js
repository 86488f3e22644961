// For a page with no live fight: asking the server, and saying why that failed.

import { asRefusal, reachable, Unreachable } from "./server.js";

/** @param {unknown} error */
export const explain = (error) => asRefusal(error).message;

/**
 * `attempt(work)` does something with the server and then renders. `refusal()` is why the last one failed, or "".
 * @param {() => void} render
 */
export function attempts(render) {
  let refusal = "";
  /** @param {() => unknown} work */
  async function attempt(work) {
    refusal = "";
    try {
      await work();
    } catch (error) {
      refusal = explain(error);
      if (error instanceof Unreachable)
        reachable().then(() => {
          if (refusal === error.message) attempt(() => {});
        });
    }
    render();
  }
  return { attempt, refusal: () => refusal };
}
