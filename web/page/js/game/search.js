// The solver's search, read a page at a time and replayed event by event.

import * as api from "../api.js";
import { cellAt, maskOf, sideOf } from "./grid.js";

/** @import { ApiGame, Scene, SearchEvent, SearchPage } from "../types.js" */

const PAGE = 2000;
const PAST_THE_END = 10 ** 15;

export class Search {
  nodes = 0;
  backtracks = 0;
  depth = 0;
  sentence = "";
  #puzzle;
  #options;
  #values;
  #marks;
  /** @type {Set<number>} */
  #tried = new Set();
  #active = -1;
  /** @type {SearchEvent[]} Those fetched and not yet played. */
  #queue = [];
  #fetched = 0;
  /** @type {SearchPage["status"]} */
  #status = "more";

  /**
   * @param {ApiGame} puzzle
   * @param {Record<string, string>} options
   */
  constructor(puzzle, options) {
    this.#puzzle = puzzle;
    this.#options = options;
    this.#values = puzzle.givens.map(() => 0);
    // Min-conflicts tells only of its moves, so its candidates are not known.
    const atFirst = options.method === "min-conflicts" ? 0 : 2 ** sideOf(puzzle) - 1;
    this.#marks = puzzle.givens.map((given) => (given ? 0 : atFirst));
  }

  /** How it ended, once every event has been played. */
  get outcome() {
    return this.#queue.length > 0 || this.#status === "more" ? undefined : this.#status;
  }

  /** @returns {Partial<Scene>} */
  get scene() {
    const digits = { values: this.#values, editable: false, instant: true };
    return this.outcome
      ? { ...digits, marks: this.#marks.map(() => 0) }
      : { ...digits, marks: this.#marks, tried: this.#tried, active: this.#active };
  }

  /**
   * Plays events, but none past the end of a page. So a call that is stopped has played none.
   * @param {number} count The most to play.
   * @param {AbortSignal} signal
   */
  async advance(count, signal) {
    if (this.#queue.length === 0 && !this.outcome) {
      const page = await this.#fetch(this.#fetched, signal);
      this.#fetched += page.events.length;
      this.#queue = page.events;
      this.#status = page.status;
    }
    for (const event of this.#queue.splice(0, count)) this.#play(event);
  }

  /** @param {AbortSignal} signal */
  async finish(signal) {
    const { status, nodes, backtracks, depth, grid } = await this.#fetch(PAST_THE_END, signal);
    Object.assign(this, { nodes, backtracks, depth });
    this.#status = status;
    this.#queue = [];
    this.#values = grid;
  }

  /**
   * @param {number} skip
   * @param {AbortSignal} signal
   */
  #fetch(skip, signal) {
    return api.search(
      this.#puzzle,
      { ...this.#options, skip: `${skip}`, limit: `${PAGE}` },
      signal,
    );
  }

  /** @param {SearchEvent} event */
  #play({ type, position, changes, nodes, backtracks, depth, sentence }) {
    Object.assign(this, { nodes, backtracks, depth, sentence });
    for (const change of changes) {
      const cell = cellAt(this.#puzzle, change.position);
      if (change.value !== this.#values[cell]) this.#tried.delete(cell);
      this.#values[cell] = change.value;
      this.#marks[cell] = change.value ? 0 : maskOf(change.candidates);
    }
    this.#active = position ? cellAt(this.#puzzle, position) : -1;
    if (type === "try") this.#tried.add(this.#active);
  }
}
