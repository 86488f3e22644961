// Buttons, boxes, menus and forms.

import { h } from "./dom.js";

export const fields = (form) => Object.fromEntries([...new FormData(form)].map(([key, text]) => [key, text.trim()]));
export const button = (text, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, text);
export const input = (name, props = {}) => h("input", { name, autocomplete: "off", ...props });
export const submit = (text) => h("button", { class: "primary" }, text);

/** Each of `values` is a word, or a word and its label. */
export function menu(props, values) {
  const pairs = values.map((each) => (Array.isArray(each) ? each : [each, each]));
  return h("select", props, pairs.map(([value, text]) => h("option", { key: value, value }, text)));
}

export function form(props, handle, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    handle(fields(event.currentTarget), event.currentTarget, event.submitter);
  };
  return h("form", { ...props, onsubmit }, children);
}
