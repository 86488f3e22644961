// The page of the log that is on screen, with the latest result. It is fetched again at each change to the fight.

import { fetchFrom, reachable, Unreachable } from "../shared/server.js";
import { attempt, redraw, state } from "./state.js";

/** @type {Server.Story | null} */
let story = null;
/** @type {number | null} The entry at which the page ends. Null follows the fight. */
let last = null;
let askedFor = "";
let fetching = false;

const wanted = () => `${state.snapshot?.revision} ${last}`;

/** One request at a time, so that a run of commands asks for only the last of its pages. */
async function catchUp() {
  if (fetching || askedFor === wanted()) return;
  fetching = true;
  askedFor = wanted();
  try {
    story = await fetchFrom("story", last === null ? {} : { last: String(last) });
    if (story.last === story.entries) last = null;
  } catch (error) {
    if (error instanceof Unreachable) await reachable().then(() => (askedFor = ""));
    else attempt(() => Promise.reject(error));
  }
  fetching = false;
  redraw();
}

/** It may be a moment behind the snapshot, and is null at first. */
export function currentStory() {
  catchUp();
  return story;
}

/** A count of steps to undo is right only for the fight as it stood when the story was made. */
export const isCurrent = () => story?.revision === state.snapshot?.revision;

/** @param {number | null} entry */
export function turnTo(entry) {
  last = entry;
  return catchUp();
}
