// The map as the GM has arranged it: zones of a set place and size, over a picture if there is one.

import { find, findAll, h } from "../../shared/dom.js";
import { boxesOf, bridge } from "./boxes.js";
import { bordersOf } from "./layout.js";
import { borderWords, zoneBox } from "./zone.js";

const TIGHTEST = 3;

/** @param {Server.View} view */
const isArranged = (view) => Boolean(view.picture) || view.zones.some((zone) => zone.box);

const watcher = new ResizeObserver(() => requestAnimationFrame(settle));
/** @type {HTMLElement | undefined} */
let watched;

/** Give the map the picture's shape, then draw each zone's tokens as large as will fit in it. */
function settle() {
  const [stage, ground] = [find(".map-stage"), find(".map-plan")];
  if (!stage || !ground) return;
  if (stage !== watched) {
    watcher.disconnect();
    watcher.observe(stage);
    watched = stage;
  }
  const picture = find(".map-picture", ground);
  const shape = picture instanceof HTMLImageElement && picture.naturalWidth / picture.naturalHeight;
  const width = shape && Math.min(stage.clientWidth, stage.clientHeight * shape);
  ground.style.width = width ? `${width}px` : "";
  ground.style.height = width ? `${width / shape}px` : "";
  let crowded = findAll(".map-zone", ground);
  for (let tight = 0; tight <= TIGHTEST; tight++) {
    for (const zone of crowded) zone.dataset.tight = String(tight);
    crowded = crowded.filter((zone) => {
      const floor = find(".map-floor", zone) ?? zone;
      return floor.offsetTop + floor.offsetHeight > zone.clientHeight || floor.scrollWidth > zone.clientWidth;
    });
  }
  // It grows past its box before it leaves anyone out.
  for (const zone of crowded) zone.dataset.tight = "spills";
}

/**
 * Nothing, for a map that has not been arranged.
 * @param {ZoneMap.Scene} scene
 */
export function plan(scene) {
  if (!scene.arranger && !isArranged(scene.view)) return null;
  const { zones } = scene.view;
  const boxes = boxesOf(zones).map((box, at) => scene.arranger?.held(zones[at].name) ?? box);
  const { picture } = scene.view;
  requestAnimationFrame(settle);
  return h(
    "div",
    { class: "map-stage", key: "stage" },
    h(
      "div",
      { class: "map-ground map-plan", "data-pictured": Boolean(picture) },
      picture && h("img", { class: "map-picture", src: picture, alt: "", draggable: "false", onload: settle }),
      bordersOf(zones).map((border) => way(border, bridge(boxes[border.a], boxes[border.b]))),
      zones.map((zone, at) => {
        const [left, top, width, height] = boxes[at].map((part) => `${part}%`);
        return zoneBox(scene, zone, { style: { left, top, width, "--height": height } }, () => true);
      }),
    ),
  );
}

/**
 * @param {ZoneMap.Border} border
 * @param {number[]} ends
 */
function way(border, ends) {
  const [x1, y1, x2, y2] = ends.map((at) => `${at}%`);
  const style = { left: `${(ends[0] + ends[2]) / 2}%`, top: `${(ends[1] + ends[3]) / 2}%` };
  return h(
    "div",
    { class: "map-border laid", key: `${border.a} ${border.b}`, "data-move": border.move, "aria-hidden": true },
    h("svg", {}, h("line", { x1, y1, x2, y2 })),
    h(
      "span",
      { style },
      borderWords(border).map((word) => h("span", {}, word)),
    ),
  );
}
