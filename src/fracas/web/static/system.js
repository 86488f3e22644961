import { h } from "./dom.js";

export function systemPicture(view) {
  return h("div", { class: "system-picture" });
}
