// What a GM sees until they have had a fight.

import { icon } from "../components/icons.js";
import { addressOf } from "../preparing/frame.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { tileFace } from "./tile.js";

const STEPS = [
  {
    drawing: "party",
    href: addressOf("parties", { new: "1" }),
    title: "Make your party",
    words: "Pick classes and levels, or import sheets.",
  },
  {
    drawing: "book",
    href: addressOf("library", { import: "1" }),
    title: "Bring your monsters",
    words: "Import stat blocks, or use the SRD's.",
  },
  {
    drawing: "map",
    href: addressOf("encounters", { new: "1" }),
    title: "Build an encounter",
    words: "See how deadly it is as you add foes.",
  },
  {
    drawing: "bag",
    href: addressOf("systems"),
    title: "Choose how to take turns",
    words: "One of forty ways, or your own.",
  },
];

/** @param {() => void} startExample */
export const welcome = (startExample) =>
  h(
    "section",
    { key: "welcome", class: "panel hero", "aria-label": "Welcome" },
    h(
      "div",
      { class: "about" },
      h("h2", { class: "title" }, "Your first fight is ready"),
      h("p", {}, "Try one that is set up already. Everything is saved as you go, and anything can be undone."),
    ),
    button([icon("start"), "Play a first fight"], startExample, { class: "primary large" }),
    h("p", { class: "caption" }, "Then, for your own table"),
    h(
      "ol",
      { class: "steps" },
      STEPS.map(({ drawing, href, title, words }) =>
        h("li", {}, h("a", { class: "choice-tile", href }, tileFace(drawing, title, words))),
      ),
    ),
  );
