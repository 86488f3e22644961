// The system being edited. Its text is what gets saved; the server keeps that and the form's tables in step.

import { Draft } from "../preparing/draft.js";
import { sendTo } from "../shared/server.js";
import { attempt, freshSeed, render } from "./page.js";
import { at, isTable, withValue } from "./tables.js";

/** @import {Path, Tables} from "./tables.js" */

const PAUSE = 250; // ms without a key before the server is asked
const ONE_GO = 1000; // changes this close together are undone together

export class Work {
  /**
   * @param {Server.OpenedSystem} opened
   * @param {Server.SystemFormat} format
   */
  constructor({ id, text, version }, format) {
    /** `ahead` is whichever has a change that the other has not had yet. */
    this.draft = new Draft({ id, text, ahead: /** @type {"" | "form" | "text"} */ ("") }, version);
    this.format = format;
    /** @type {Record<string, Tables>} */
    this.defaults = JSON.parse(format.defaults);
    /** @type {Tables} */
    this.tables = {};
    /** @type {Tables} */
    this.inherited = {};
    /** @type {Server.TriedSystem | null} */
    this.tried = null;
    /** @type {Server.SampleRounds | null} The last that could be played. */
    this.sample = null;
    /** Whether the tables are those of the text. */
    this.readable = false;
    /** @type {{text: string, tables: Tables | null}[]} */
    this.earlier = [];
    /** @type {Promise<unknown>} */
    this.asking = Promise.resolve();
    this.seed = 1;
    this.changes = 0;
    this.answered = -1;
    this.changedAt = 0;
    this.timer = 0;
    this.typing = false;
    this.undrawn = false;
  }

  get isNew() {
    return !this.draft.version;
  }

  /** @returns {Values} */
  get mistakes() {
    return { ...this.tried?.mistakes, ...this.draft.mistakes };
  }

  /** @param {Path} path */
  get(path) {
    return at(this.tables, path);
  }

  /**
   * @param {Path} path
   * @param {unknown} value Undefined takes it away.
   * @param {unknown} [usual] What it is when the file does not say, and so need not.
   */
  put(path, value, usual) {
    const needless = JSON.stringify(value) === JSON.stringify(usual) && at(this.inherited, path) === undefined;
    this.reshape(withValue(this.tables, path, needless ? undefined : value));
  }

  /** @param {unknown} tables */
  reshape(tables) {
    if (!isTable(tables) || !this.readable) return;
    this.remember();
    this.tables = tables;
    this.changed("form");
  }

  /** @param {string} text */
  retype(text) {
    this.remember();
    this.draft.value.text = text;
    this.readable = false;
    this.changed("text");
  }

  /** @param {string} id */
  rename(id) {
    this.draft.value.id = id;
    this.changed();
  }

  rollAgain() {
    this.seed = freshSeed();
    this.changed();
  }

  /**
   * Make a change that its box shows already. A long form is slow to draw, so that waits for a pause.
   * @param {() => void} change
   */
  type(change) {
    const wasUnsaved = this.draft.unsaved;
    this.typing = true;
    change();
    this.typing = false;
    if (!wasUnsaved) render();
  }

  /** Before another control is used, since each holds what was there when it was drawn. */
  catchUp() {
    if (this.undrawn) render();
  }

  remember() {
    const { text, ahead } = this.draft.value;
    if (!this.typing || Date.now() - this.changedAt > ONE_GO)
      this.earlier.push({ text, tables: ahead === "form" ? this.tables : null });
    this.changedAt = this.typing ? Date.now() : 0;
  }

  undo() {
    this.catchUp();
    const before = this.earlier.pop();
    if (!before) return;
    this.draft.value.text = before.text;
    this.tables = before.tables ?? this.tables;
    this.readable = Boolean(before.tables);
    this.changed(before.tables ? "form" : "text");
  }

  /** @param {"" | "form" | "text"} [ahead] */
  changed(ahead = this.draft.value.ahead) {
    this.draft.value.ahead = ahead;
    this.draft.mistakes = {};
    this.changes++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.settle()), PAUSE);
    this.undrawn = true;
    if (!this.typing) render();
  }

  /** Resolves once the server has seen every change. It is asked one thing at a time. */
  settle() {
    const settled = this.asking.then(async () => {
      while (this.answered !== this.changes) await this.ask();
    });
    this.asking = settled.catch(() => {});
    return settled;
  }

  async ask() {
    const [{ id, text, ahead }, changes] = [this.draft.value, this.changes];
    const tables = ahead === "form" ? JSON.stringify(this.tables) : null;
    const tried = await sendTo("systems/try", { id, text, tables, seed: this.seed });
    if (changes !== this.changes) return;
    this.answered = changes;
    this.tried = tried;
    this.sample = tried.sample ?? this.sample;
    if (tried.tables === null && ahead === "form") return; // the form holds what no file can, and has to be mended
    // The form keeps its own tables, since the server's have lost the space that was just typed.
    if (tried.tables !== null && !this.readable) [this.tables, this.readable] = [JSON.parse(tried.tables), true];
    if (this.readable && tried.tables !== null && !("extends" in JSON.parse(tried.tables)))
      this.tables = /** @type {Tables} */ (withValue(this.tables, ["extends"], undefined));
    this.inherited = JSON.parse(tried.inherited);
    Object.assign(this.draft.value, { text: tried.text, ahead: "" });
  }
}
