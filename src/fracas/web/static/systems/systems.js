// The Systems page. Its address says what is open.

import "../shared/double-click.js";
import { heading } from "../preparing/frame.js";
import { fetchFrom } from "../shared/server.js";
import { edit } from "./editor.js";
import { explain } from "./explanation.js";
import { list } from "./list.js";
import { attempt, show, wayBack } from "./page.js";

const asked = Object.fromEntries(new URLSearchParams(location.search));

async function open() {
  if (asked.show) return explain(asked.show);
  if (asked.edit) return edit(await fetchFrom("systems/open", { id: asked.edit }));
  if (asked.new) return edit(await fetchFrom("systems/open", { id: asked.from ?? "", copy: true }));
  return list(asked.find ?? "");
}

attempt(() =>
  open().catch((error) => {
    show(() => [heading("Systems", ""), wayBack()]);
    throw error;
  }),
);

// Back may bring this page out of the browser's memory, with a list that is out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
