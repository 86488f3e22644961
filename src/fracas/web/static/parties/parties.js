// The Parties page: the list of them, or one in its editor, by what the address says.

import { begin, load, place } from "../preparing/place.js";
import { partyEditor } from "./editor.js";
import { partyList } from "./list.js";

/** @param {Values} at */
const viewOf = (at) => (at.new || at.edit || at.copy ? partyEditor : partyList);

begin("parties", "Parties", viewOf);

// Back may bring the page out of the browser's memory, as it was before a fight was played.
addEventListener("pageshow", ({ persisted }) => persisted && viewOf(place) === partyList && load());
