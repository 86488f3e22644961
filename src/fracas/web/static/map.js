import { h } from "./dom.js";

export function zoneMap(view, options = {}) {
  return h("div", { class: "zone-map" });
}
