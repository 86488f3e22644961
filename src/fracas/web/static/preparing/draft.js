// What is being edited: whether it is unsaved, what is wrong in it, and what to do if another tab has saved first.

import { find } from "../shared/dom.js";
import { Refusal } from "../shared/server.js";
import { askFirst } from "./asking.js";

/** @type {{unsaved: boolean, saving: Promise<unknown> | null} | null} A page edits one thing at a time. */
let open = null;

addEventListener("beforeunload", (event) => {
  if (!open?.unsaved) return;
  event.preventDefault();
  event.returnValue = "unsaved"; // older browsers ask only if this is set
});

/** Call it before the page puts something else in the editor's place. False if the GM would rather go on editing. */
export async function closeDraft() {
  while (open?.saving) await open.saving;
  if (open?.unsaved && !(await askFirst("Leave without saving?", "Your changes will be lost.", "Leave", "Stay")))
    return false;
  open = null;
  return true;
}

/** @template T Plain data, which the form changes in place. */
export class Draft {
  /**
   * @param {T} value
   * @param {string} version As the server gave it, or "" for something new.
   */
  constructor(value, version) {
    this.value = value;
    this.version = version;
    this.saved = JSON.stringify(value);
    /** @type {Values} What is wrong, by field. */
    this.mistakes = {};
    /** @type {Promise<unknown> | null} A save that is on its way. It never rejects. */
    this.saving = null;
    open = this;
  }

  get unsaved() {
    return JSON.stringify(this.value) !== this.saved;
  }

  /**
   * Gives null if it was not saved, and then `mistakes` may say why. Any other refusal is thrown.
   * @template {{version: string}} Reply
   * @param {(version: string | null) => Promise<Reply>} send With null, it overwrites what another tab has saved.
   * @returns {Promise<Reply | null>}
   */
  save(send) {
    if (this.saving) return Promise.resolve(null);
    const reply = this.sendOnce(send);
    this.saving = Promise.allSettled([reply]).then(() => (this.saving = null));
    return reply;
  }

  /**
   * @private
   * @template {{version: string}} Reply
   * @param {(version: string | null) => Promise<Reply>} send
   */
  async sendOnce(send) {
    const sent = JSON.stringify(this.value);
    this.mistakes = {};
    try {
      const reply = await send(this.version).catch(async (error) => {
        if (!(error instanceof Refusal && error.stale)) throw error;
        const consequence = "Saving yours replaces that. To see it first, open this page in another tab.";
        return (await askFirst(error.message, consequence, "Save mine anyway", "Don't save")) ? send(null) : null;
      });
      if (reply) [this.version, this.saved] = [reply.version, sent];
      return reply;
    } catch (error) {
      if (!(error instanceof Refusal && Object.keys(error.fields).length)) throw error;
      this.mistakes = error.fields;
      setTimeout(() => find("[aria-invalid=true]")?.focus()); // once the page has drawn them
      return null;
    }
  }
}
