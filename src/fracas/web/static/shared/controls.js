// Buttons, boxes, menus and forms.

import { h } from "./dom.js";
import { sure } from "./sure.js";

/**
 * @param {HTMLFormElement} form
 * @returns {Values}
 */
export const fields = (form) =>
  Object.fromEntries([...new FormData(form)].map(([key, text]) => [key, String(text).trim()]));

/**
 * The values of the ticked boxes of that name.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const ticked = (form, name) => new FormData(form).getAll(name).map(String);

/**
 * A form's box or menu of that name.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const control = (form, name) => /** @type {HTMLInputElement} */ (sure(form.elements.namedItem(name)));

/**
 * The form of the button, box or menu that an event is on.
 * @param {On<HTMLButtonElement | HTMLInputElement | HTMLSelectElement>} event
 */
export const formOf = (event) => sure(event.currentTarget.form);

/**
 * @param {Child} text
 * @param {(event: OnButton) => unknown} onclick
 * @param {Props<HTMLButtonElement>} [props]
 */
export const button = (text, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, text);
/**
 * @param {string} name
 * @param {Props<HTMLInputElement>} [props]
 */
export const input = (name, props = {}) => h("input", { name, autocomplete: "off", ...props });
/**
 * @param {string} text
 * @param {Props<HTMLButtonElement>} [props]
 */
export const submit = (text, props = {}) => h("button", { class: "primary", ...props }, text);

/**
 * @param {Props<HTMLSelectElement>} props
 * @param {Choice[]} values
 */
export function menu(props, values) {
  const pairs = values.map((each) => (Array.isArray(each) ? each : [each, each]));
  return h(
    "select",
    props,
    pairs.map(([value, text]) => h("option", { key: value, value }, text)),
  );
}

/** @type {WeakMap<HTMLFormElement, HTMLButtonElement>} */
const pressed = new WeakMap();

// Enter in a box clicks the form's first button.
addEventListener(
  "click",
  ({ target }) => {
    const clicked = target instanceof Element ? target.closest("button") : null;
    if (clicked?.form) pressed.set(clicked.form, clicked);
  },
  true,
);

/**
 * The button that sent a form. Before 15.4, Safari leaves it out of the event.
 * @param {OnForm} event
 */
export const submitter = (event) => pressed.get(event.currentTarget);

/**
 * @param {Props<HTMLFormElement>} props
 * @param {(values: Values, form: HTMLFormElement, pressed?: HTMLButtonElement) => unknown} handle
 * @param {...Child} children
 */
export function form(props, handle, ...children) {
  /** @param {OnForm} event */
  const onsubmit = (event) => {
    event.preventDefault();
    handle(fields(event.currentTarget), event.currentTarget, submitter(event));
  };
  return h("form", { ...props, onsubmit }, children);
}
