// What the editors of creatures and of spells share: having the server read the form as it is typed, and Save.

import { heading } from "../preparing/frame.js";
import { attempt, render } from "../preparing/place.js";
import { button, form, submit } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { explain } from "../shared/errands.js";

const TYPING = 120; // ms between keys, within which nothing is sent

/**
 * @template Value
 * @template {{mistakes: Values}} Reading
 */
export class Reader {
  /**
   * @param {import("../preparing/draft.js").Draft<Value>} draft
   * @param {Reading} reading
   * @param {() => Promise<Reading>} read
   */
  constructor(draft, reading, read) {
    this.draft = draft;
    this.reading = reading;
    this.read = read;
    this.trouble = "";
    this.tried = false;
    this.changes = 0;
  }

  changed() {
    const number = ++this.changes;
    render();
    setTimeout(async () => {
      if (number !== this.changes) return;
      try {
        const reading = await this.read();
        if (number === this.changes) [this.reading, this.draft.mistakes, this.trouble] = [reading, {}, ""];
      } catch (error) {
        this.trouble = explain(error);
      }
      render();
    }, TYPING);
  }

  /** A box that is still empty is no mistake until Save has been pressed. */
  get mistakes() {
    /** @param {string} name */
    const isFilled = (name) => name.split(".").reduce((part, key) => part?.[key], Object(this.draft.value));
    const found = Object.entries(this.reading.mistakes).filter(([name]) => this.tried || isFilled(name));
    return { ...Object.fromEntries(found), ...this.draft.mistakes };
  }

  /**
   * @param {string} title
   * @param {{save: () => Promise<void>, cancel: () => unknown}} actions
   * @param {...Child} content
   */
  draw(title, { save, cancel }, ...content) {
    const send = () => {
      this.tried = true;
      this.changes++; // a reading that is on its way would wipe out what Save is told
      attempt(save);
    };
    const unsaved = this.tried && Object.keys(this.mistakes).length > 0 ? "Not saved: mend what is marked." : "";
    return [
      heading(title, ""),
      form(
        { key: "editor", class: "library-editor" },
        send,
        content,
        h(
          "div",
          { class: "panel row library-save" },
          submit("Save"),
          button("Cancel", cancel),
          h("p", { class: "refusal", role: "status" }, this.trouble || unsaved),
        ),
      ),
    ];
  }
}
