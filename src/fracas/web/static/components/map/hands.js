// Acting on the map by dragging, clicking or pressing Enter. What is legal comes only from the offers.

import { button } from "../../shared/controls.js";
import { find, h } from "../../shared/dom.js";
import { quote } from "../../shared/server.js";
import { sure } from "../../shared/sure.js";
import { spoken } from "../../shared/words.js";
import { icon } from "../icons.js";
import { token } from "../token.js";

const AIMED_ON_THE_MAP = ["move", "approach", "engage", "charge", "attack", "interact"];

/** @typedef {{actor: string, kind: ZoneMap.Kind, name: string, from: Element | null}} Choosing */

/**
 * @param {PointerEvent} event
 * @returns {HTMLElement | null | undefined}
 */
const under = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(".zone-map [data-kind]");

/** @param {HTMLElement} element */
const thingOf = ({ dataset }) => ({ kind: sure(dataset.kind), name: sure(dataset.name) });

/**
 * Holding a token at the edge of whatever the map scrolls in brings the rest of the map to it.
 * @param {number} y
 */
function creep(y) {
  let frame = find(".zone-map[data-live]");
  while (frame && !(frame.scrollHeight > frame.clientHeight && getComputedStyle(frame).overflowY === "auto"))
    frame = frame.parentElement;
  const { top, bottom } = frame?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
  if (y < top + 30) (frame ?? window).scrollBy(0, -10);
  else if (y > bottom - 20) (frame ?? window).scrollBy(0, 10);
}

/**
 * @param {ZoneMap.Live} live
 * @returns {ZoneMap.Hands}
 */
export function attach(live) {
  /** @type {string | null} */
  let dragged = null;
  /** @type {Choosing | null} */
  let choosing = null;
  let justDropped = false;

  const offers = () => live.options.offers.filter((offer) => AIMED_ON_THE_MAP.includes(offer.verb));
  /**
   * @param {ZoneMap.Kind} kind
   * @param {string} name
   * @returns {(offer: Server.Offer) => boolean}
   */
  const aimedAt = (kind, name) => (offer) => offer.target === name && (offer.verb === "move") === (kind === "zone");
  /**
   * @param {string} actor
   * @param {ZoneMap.Kind} kind
   * @param {string} name
   */
  const between = (actor, kind, name) =>
    offers()
      .filter((offer) => offer.actor === actor)
      .filter(aimedAt(kind, name));

  /** @returns {ZoneMap.Lit} */
  function lit() {
    const own =
      live.editor?.aiming() || live.editor?.arranger()
        ? []
        : offers().filter((offer) => offer.actor === (dragged ?? live.options.actor));
    return (kind, name) => own.filter(aimedAt(kind, name));
  }

  /** @param {Choosing | null} choice */
  function choose(choice) {
    const back = choosing?.from;
    choosing = choice;
    live.redraw();
    const next = choice ? find(".map-chooser button") : back;
    if (next instanceof HTMLElement) next.focus();
  }

  /** @param {string} line */
  function send(line) {
    choose(null);
    live.options.onCommand?.(line);
  }

  /**
   * @param {string} actor
   * @param {ZoneMap.Kind} kind
   * @param {string} name
   * @param {Server.Offer[]} found
   * @param {boolean} [ask]
   */
  function act(actor, kind, name, found, ask = false) {
    if (found.length === 1 && !ask) send(found[0].command);
    else choose({ actor, kind, name, from: document.activeElement });
  }

  /** @param {On<HTMLElement, MouseEvent>} event */
  function press(event) {
    event.stopPropagation();
    if (justDropped) return;
    const { kind, name } = thingOf(event.currentTarget);
    if (live.editor?.aiming()) return live.editor.point(name);
    const { actor, onSelect } = live.options;
    const selecting = event.shiftKey || event.ctrlKey || event.metaKey;
    const found = actor && !selecting ? between(actor, kind, name) : [];
    // The GM also clicks a token to select it, so that click alone never spends an action.
    if (actor && found.length) return act(actor, kind, name, found, kind === "token" && live.options.gm);
    if (choosing) choose(null);
    if (kind === "token") onSelect?.(name, event);
  }

  /**
   * @param {string} actor
   * @param {HTMLElement} target
   */
  function drop(actor, target) {
    const { kind, name } = thingOf(target);
    const found = between(actor, kind, name);
    const closing = found.filter((offer) => ["engage", "approach"].includes(offer.verb) && !offer.reach);
    if (found.length) return act(actor, kind, name, closing.length ? closing : found);
    const zone = sure(target.closest(".map-zone")?.getAttribute("data-name"));
    if (live.view.combatants.find((who) => who.name === actor)?.zone === zone) return;
    const [move] = between(actor, "zone", zone);
    if (move) send(move.command);
    else if (live.options.gm) send(`place ${quote(actor)} ${quote(zone)}`);
  }

  /** @param {On<HTMLElement, PointerEvent>} down */
  function lift(down) {
    if (down.button !== 0 || !down.isPrimary) return;
    const { name } = thingOf(down.currentTarget);
    const ghost = h(
      "div",
      { class: "map-ghost", "aria-hidden": true },
      token(sure(live.view.combatants.find((who) => who.name === name))),
    );
    /** @type {HTMLElement | null | undefined} */
    let over;
    const held = new AbortController();
    const { signal } = held;
    /**
     * @param {"pointermove" | "pointerup" | "pointercancel"} type
     * @param {(event: PointerEvent) => void} handler
     */
    const listen = (type, handler) => addEventListener(type, (event) => event.isPrimary && handler(event), { signal });
    /** @type {PointerEvent} */
    let at = down;
    const creeping = setInterval(() => dragged && creep(at.clientY), 16);
    const letGo = () => {
      held.abort();
      clearInterval(creeping);
      ghost.remove();
      over?.removeAttribute("data-under");
      if (!dragged) return;
      dragged = null;
      // The browser follows a drop with a click, which must not act a second time.
      justDropped = true;
      setTimeout(() => (justDropped = false));
      live.redraw();
    };
    listen("pointermove", (event) => {
      if (!dragged && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 8) return;
      at = event;
      // Above the pointer, where a finger doesn't cover it. A page that redraws its body drops it, so it is put back.
      ghost.style.translate = `calc(${event.clientX}px - 50%) ${event.clientY - (event.pointerType === "touch" ? 76 : 22)}px`;
      over?.removeAttribute("data-under");
      over = under(event);
      over?.setAttribute("data-under", "");
      if (!ghost.isConnected) document.body.append(ghost);
      if (dragged) return;
      dragged = name;
      // Selecting is what makes the page fetch this one's offers.
      if (live.options.actor !== name) live.options.onSelect?.(name, event);
      live.redraw();
    });
    listen("pointerup", (event) => {
      const target = dragged && under(event);
      letGo();
      if (target) drop(name, target);
    });
    listen("pointercancel", letGo);
    addEventListener("keydown", (event) => event.key === "Escape" && letGo(), { signal });
  }

  /** @param {string} name */
  function grip(name) {
    const movable = live.options.gm || offers().some((offer) => offer.actor === name);
    return movable ? { "data-movable": true, onpointerdown: lift } : {};
  }

  function chooser() {
    const found = choosing ? between(choosing.actor, choosing.kind, choosing.name) : [];
    if (!choosing || !found.length) {
      choosing = null;
      return null;
    }
    const { actor, kind, name } = choosing;

    /** @param {MouseEvent} event */
    const select = (event) => {
      choose(null);
      live.options.onSelect?.(name, event);
    };
    return h(
      "div",
      {
        class: "map-chooser",
        key: "chooser",
        role: "group",
        "aria-label": `What ${actor} does`,
        onkeydown: (event) => event.key === "Escape" && choose(null),
      },
      h("b", {}, `${actor}:`),
      found.map((offer) => button([icon(offer.verb), " ", spoken(offer)], () => send(offer.command))),
      kind === "token" && live.options.gm && live.options.onSelect && button(`Select ${name}`, select),
      button("Cancel", () => choose(null)),
    );
  }

  return { lit, press, grip, chooser };
}
