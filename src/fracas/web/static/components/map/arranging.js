// Moving and resizing zones, by dragging or with the arrow keys.

import { find, h } from "../../shared/dom.js";
import { quote } from "../../shared/server.js";
import { sure } from "../../shared/sure.js";
import { boxesOf, LEAST } from "./boxes.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };
const PAUSE = 500; // ms without a key, so that a run of them is one step to undo
const IN_A_LINE = 15; // zones, since a line has a greatest length

/** @type {(value: number, least: number, most: number) => number} */
const within = (value, least, most) => Math.max(least, Math.min(most, Math.round(value)));

/** @type {(box: ZoneMap.Box, by: number[], resize: boolean) => ZoneMap.Box} */
const shifted = ([left, top, width, height], [x, y], resize) =>
  resize
    ? [left, top, within(width + x, LEAST, 100 - left), within(height + y, LEAST, 100 - top)]
    : [within(left + x, 0, 100 - width), within(top + y, 0, 100 - height), width, height];

/**
 * @param {ZoneMap.Live} live
 * @returns {ZoneMap.Arranger}
 */
export function arranging(live) {
  /** @type {Map<string, ZoneMap.Box>} */
  const held = new Map();
  let pause = 0;

  function placed() {
    const { zones } = live.view;
    return boxesOf(zones).map((box, at) => ({ zone: zones[at], box: held.get(zones[at].name) ?? box }));
  }

  /** @param {string} name */
  const boxOf = (name) => sure(placed().find(({ zone }) => zone.name === name)).box;

  /** Zones that had no place yet are given the one they are drawn in, so that they stay put. */
  async function send() {
    clearTimeout(pause);
    const sent = new Map(held);
    const parts = placed()
      .filter(({ zone, box }) => String(zone.box) !== String(box))
      .map(({ zone, box }) => `${quote(zone.name)} ${box.join(" ")}`);
    const lines = [];
    while (parts.length) lines.push(`arrange ${parts.splice(0, IN_A_LINE).join(", ")}`);
    if (lines.length) await live.options.onCommand?.(lines.join("\n"));
    for (const [name, box] of sent) if (held.get(name) === box) held.delete(name);
    live.redraw();
  }

  /**
   * @param {string} name
   * @param {boolean} resize
   * @param {On<HTMLElement, PointerEvent>} down
   */
  function lift(name, resize, down) {
    if (down.button !== 0 || !down.isPrimary) return;
    const [from, { width, height }] = [boxOf(name), sure(find(".map-plan")).getBoundingClientRect()];
    const dragging = new AbortController();
    const { signal } = dragging;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!event.isPrimary) return;
      const by = [((event.clientX - down.clientX) * 100) / width, ((event.clientY - down.clientY) * 100) / height];
      held.set(name, shifted(from, by, resize));
      live.redraw();
    };
    const putBack = () => {
      dragging.abort();
      held.delete(name);
      live.redraw();
    };
    const drop = () => {
      if (String(held.get(name) ?? from) === String(from)) return putBack();
      dragging.abort();
      send();
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", putBack, { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && putBack(), { signal });
  }

  /**
   * @param {string} name
   * @param {KeyboardEvent} event
   */
  function nudge(name, event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    held.set(name, shifted(boxOf(name), ARROWS[event.key], event.shiftKey));
    live.redraw();
    clearTimeout(pause);
    pause = setTimeout(send, PAUSE);
  }

  /** @param {string} name */
  const handles = (name) => [
    h("button", {
      type: "button",
      class: "map-grip",
      key: "grip",
      "aria-label": `Arrange ${name}`,
      onpointerdown: (event) => lift(name, false, event),
      onkeydown: (event) => nudge(name, event),
    }),
    h("span", { class: "map-corner", key: "corner", onpointerdown: (event) => lift(name, true, event) }),
  ];

  return { held: (name) => held.get(name), handles };
}
