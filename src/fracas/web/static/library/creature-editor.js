// Making, copying and editing a creature, beside its stat block as it will be.

import { Draft } from "../preparing/draft.js";
import { go, place } from "../preparing/place.js";
import { h } from "../shared/dom.js";
import { sendTo } from "../shared/server.js";
import { creatureFields, emptyCreature, fetchLayouts } from "./creature-form.js";
import { fetchCreature, listPlace, placeOf } from "./creatures.js";
import { Reader } from "./editor.js";
import { statBlock } from "./stat-block.js";

/** @type {Awaited<ReturnType<typeof fetchLayouts>>} */
let offered;
/** @type {Reader<Server.CreatureForm, Server.CreatureReading>} */
let reader;
/** @type {Server.CreatureCard | null} */
let origin = null;
let copy = false;

/** @param {() => boolean} isLatest */
async function load(isLatest) {
  const [layouts, old] = await Promise.all([fetchLayouts(), place.new ? null : fetchCreature()]);
  const { rules } = layouts.layouts.find((each) => each.rules === place.rules) ?? layouts.layouts[0];
  const form = old?.form ?? emptyCreature(rules);
  if (place.copy) [form.name, form.source] = [`${form.name} copy`, ""];
  const read = () => sendTo("library/creature/read", { form, origin: old?.which });
  const reading = await read();
  if (!isLatest()) return;
  [offered, origin, copy] = [layouts, old?.which ?? null, Boolean(place.copy)];
  reader = new Reader(new Draft(form, old?.version ?? ""), reading, read);
}

async function save() {
  const { draft } = reader;
  const saved = await draft.save((version) => sendTo("library/creature", { form: draft.value, origin, copy, version }));
  if (!saved) return;
  const { name } = saved.which,
    inSight = origin?.name === name && !copy ? listPlace() : { words: name };
  [origin, copy] = [saved.which, false]; // more may have been typed meanwhile, and the GM may stay
  await go({ ...inSight, ...placeOf(saved.which) }, { replace: true, told: `Saved ${name}.` });
}

function draw() {
  const verb = copy ? "Copy" : "Edit";
  const title = origin ? `${verb} ${origin.name}` : "New creature";
  const cancel = () => go({ ...listPlace(), ...(origin && placeOf(origin)) }, { replace: true });
  const { draft, reading, mistakes } = reader;
  return reader.draw(
    title,
    { save, cancel },
    creatureFields(draft.value, {
      ...offered,
      mistakes,
      understood: reading.abilities,
      changed: () => reader.changed(),
    }),
    h(
      "section",
      { id: "preview", class: "panel library-picked", "aria-label": "As it will be", tabindex: 0 },
      statBlock(reading.block),
    ),
  );
}

/** @type {import("../preparing/place.js").View} */
export const creatureEditor = { load, draw };
