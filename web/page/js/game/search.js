// A search on the server, read a page at a time and replayed event by event.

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
  /** @type {SearchEvent[]} Those fetched and not yet played, last first. */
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
    this.#marks = puzzle.givens.map((given) => (given ? 0 : 2 ** sideOf(puzzle) - 1));
  }

  /** How it ended, once every event has been played. */
  get outcome() {
    return this.#queue.length > 0 || this.#status === "more" ? undefined : this.#status;
  }

  /** @returns {Partial<Scene>} */
  get scene() {
    const tried = this.outcome === "solved" ? undefined : this.#tried;
    return {
      values: this.#values,
      marks: this.#marks,
      tried,
      active: this.#active,
      editable: false,
      instant: true,
    };
  }

  /**
   * @param {number} count How many events to play.
   * @param {AbortSignal} signal
   */
  async advance(count, signal) {
    for (let played = 0; played < count && !this.outcome; played++) {
      if (this.#queue.length === 0) {
        const page = await this.#fetch(this.#fetched, signal);
        this.#fetched += page.events.length;
        this.#queue = page.events.reverse();
        this.#status = page.status;
      }
      const event = this.#queue.pop();
      if (event) this.#play(event);
    }
  }

  /** @param {AbortSignal} signal */
  async finish(signal) {
    const { status, nodes, backtracks, grid } = await this.#fetch(PAST_THE_END, signal);
    Object.assign(this, { nodes, backtracks, depth: 0 });
    this.#status = status;
    this.#queue = [];
    this.#values = grid;
    this.#marks = grid.map(() => 0);
    this.#active = -1;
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
