// The library: creatures, spells, and bringing more in.

import { begin } from "../preparing/place.js";
import { creatureEditor } from "./creature-editor.js";
import { creatures } from "./creatures.js";
import { importer } from "./import.js";
import { spellEditor } from "./spell-editor.js";
import { spells } from "./spells.js";

begin("library", "Library", (place) => {
  const editing = place.new || place.edit || place.copy;
  if (place.import) return importer;
  if (place.spells) return editing ? spellEditor : spells;
  return editing ? creatureEditor : creatures;
});
