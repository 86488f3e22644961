// The map on a phone. A thumb that scrolls also lands on it, so one touch only ever proposes a command.

import { zoneMap } from "../components/map/map.js";
import { h, isWithin } from "../shared/dom.js";
import { acting } from "./acting.js";

// A pick from the map's own list of commands is already a second touch.
let picked = false;
addEventListener("click", (event) => (picked = isWithin(event, ".map-chooser")), true);
addEventListener("pointerdown", () => (picked = false), true);

/**
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function phoneMap(snapshot, phone) {
  const { view, mine, turn } = snapshot;
  const { actor, offers } = acting(snapshot, phone);
  /** @param {string} line */
  const onCommand = (line) => (picked ? phone.run(line, { turn }) : phone.show({ proposed: line, menu: null }));
  // Touching anything else on the map withdraws the proposal.
  const onpointerdown = () => phone.proposed && phone.show({});
  return h(
    "div",
    { onpointerdown },
    zoneMap(view, { selected: mine, offers, actor, gm: false, compact: true, onCommand }),
  );
}
