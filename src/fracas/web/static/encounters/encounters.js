// The Encounters page: the list, or the builder on whatever the address names.

import { fetchFrom } from "../shared/server.js";
import { build } from "./builder.js";
import { openedFile } from "./file.js";
import { list, loadList } from "./list.js";
import { attempt, draw, render } from "./page.js";

const asked = new URLSearchParams(location.search);
const how = ["edit", "copy", "example", "fight", "new"].find((each) => asked.has(each));

attempt(async () => {
  try {
    const opened = how ? await fetchFrom("encounters/open", { how, name: asked.get(how) ?? "" }) : null;
    const found = opened ?? (asked.has("file") ? openedFile() : null);
    if (found) return await build(found, how !== "edit" && how !== "new");
  } catch (error) {
    await showList();
    throw error;
  }
  await showList();
});

async function showList() {
  draw(list);
  render();
  await loadList();
  // Back may bring the page out of the browser's memory, as it was before something was saved.
  addEventListener("pageshow", ({ persisted }) => persisted && attempt(loadList));
}
