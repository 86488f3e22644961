// A labelled box or menu, with what is wrong in it beside it.

import { h, prose } from "../shared/dom.js";

/**
 * field("hp", "Hit points", draft.mistakes, (props) => input("hp", { ...props, value, oninput }))
 * @param {string} name As the server names it in a refusal.
 * @param {string} label
 * @param {Values} mistakes
 * @param {(props: Record<string, unknown>) => Child} control
 * @param {Child} [hint]
 */
export function field(name, label, mistakes, control, hint = "") {
  const id = `field-${encodeURIComponent(name)}`,
    mistake = mistakes[name];
  const note = mistake || hint;
  return h(
    "div",
    { key: name, class: "field" },
    h("label", { for: id }, label),
    control({ id, "aria-invalid": Boolean(mistake), "aria-describedby": note ? `${id}-note` : null }),
    note && h("small", { id: `${id}-note`, class: mistake ? "refusal" : "quiet" }, mistake ? prose(mistake) : hint),
  );
}
