// The player's games, kept in step with a store that other tabs share and that may be full.
// Each game has a key of its own, so that no write or damage touches another.

import { isFinished, newId } from "./game.js";
import { fromStored, fromV1, packV1, toStored, unpackV1 } from "./stored.js";

/** @import { Game } from "../types.js" */

const GAME = "csp.sudoku.game.";
const CLOCK = "csp.sudoku.clock.";
const KEYS_V1 = ["csp.sudoku.games", "csp.sudoku.games.unread"];

/** @param {string} key */
export const isGamesKey = (key) => key.startsWith(GAME) || KEYS_V1.includes(key);

export class Library {
  #storage;
  /** @type {Map<string, Game>} */
  #games = new Map();
  /** @type {Map<string, string>} For each id, what was stored when this tab last read or wrote. */
  #seen = new Map();
  /** @type {Set<Game>} Games with changes that the store has refused. */
  #unsaved = new Set();
  /**
   * Games removed in any tab. One may still be on the board, so if it is stored again it must be the
   * same object, or its next move would overwrite the newer ones.
   * @type {Map<string, Game>}
   */
  #removed = new Map();
  /** @type {Map<string, string>} What cannot be read, by its key. It stays where it is. */
  unreadable = new Map();

  /** @param {() => Storage} storage Getting it throws, in a browser that is set to keep nothing. */
  constructor(storage) {
    this.#storage = storage;
  }

  /** Latest first. */
  get games() {
    return [...this.#games.values()].sort((a, b) => b.played - a.played);
  }

  get unsaved() {
    return [...this.#unsaved];
  }

  /** @param {Game} game */
  has(game) {
    return this.#games.get(game.id) === game;
  }

  /**
   * Adds a game, or stores its changes.
   * @param {Game} game
   */
  keep(game) {
    this.#games.set(game.id, game);
    this.#unsaved.add(game);
    this.#flush();
  }

  /** @param {Game} game */
  remove(game) {
    this.#games.delete(game.id);
    this.#seen.delete(game.id);
    this.#unsaved.delete(game);
    this.#removed.set(game.id, game);
    for (const prefix of [GAME, CLOCK]) this.#write(prefix + game.id, null);
    this.#migrate();
    this.#flush();
  }

  removeUnreadable() {
    for (const key of this.unreadable.keys()) {
      const waiting = unpackV1(this.#read(key) ?? "")?.filter((old) => fromV1(old, 0)) ?? [];
      this.#write(key, waiting.length > 0 ? packV1(waiting) : null);
    }
    this.refresh();
  }

  /** Takes up all that other tabs have stored. A game that this tab knows is changed in place. */
  refresh() {
    this.unreadable.clear();
    const stored = this.#keys().filter((key) => key.startsWith(GAME));
    const ids = new Set([...this.#seen.keys(), ...stored.map((key) => key.slice(GAME.length))]);
    for (const id of ids) this.#load(id);
    this.#migrate();
    this.#flush();
  }

  /**
   * Gives the game and the store the later of their times. The clock has its own key, so that a
   * tick in one window never overwrites a move in another.
   * @param {Game} game
   */
  shareClock(game) {
    if (!this.#seen.has(game.id)) return;
    this.#readClock(game);
    this.#write(CLOCK + game.id, `${game.elapsed}`);
  }

  /** @param {Game} game */
  #readClock(game) {
    const time = Number(this.#read(CLOCK + game.id));
    if (Number.isSafeInteger(time) && time > game.elapsed && !isFinished(game)) game.elapsed = time;
  }

  /** @param {string} id */
  #load(id) {
    const known = this.#games.get(id);
    const text = this.#read(GAME + id);
    if (known && this.#unsaved.has(known)) return;
    if (known && text === this.#seen.get(id)) {
      this.#readClock(known);
      return;
    }
    const stored = text === null ? undefined : fromStored(id, text);
    if (text === null || !stored) {
      if (text !== null) this.unreadable.set(GAME + id, text);
      else if (known) this.#removed.set(id, known);
      this.#games.delete(id);
      this.#seen.delete(id);
      return;
    }
    const game = Object.assign(known ?? this.#removed.get(id) ?? stored, stored);
    this.#readClock(game);
    this.#games.set(id, game);
    this.#seen.set(id, text);
  }

  #flush() {
    for (const game of this.#unsaved) {
      const { id } = game;
      const stored = this.#read(GAME + id);
      if (stored !== null && stored !== this.#seen.get(id)) {
        // Another tab has played on unheard, so both lines of play are kept.
        game.id = newId();
        this.#games.delete(id);
        this.#games.set(game.id, game);
        this.#load(id);
      }
      if (this.#store(game)) this.#unsaved.delete(game);
    }
  }

  /** @param {Game} game */
  #store(game) {
    const text = toStored(game);
    if (!this.#write(GAME + game.id, text)) return false;
    this.#seen.set(game.id, text);
    return true;
  }

  /** A game leaves its version 1 key only once it has its own, which makes room for the next. */
  #migrate() {
    const now = Date.now();
    for (const key of KEYS_V1) {
      const text = this.#read(key);
      if (text === null) continue;
      const olds = unpackV1(text);
      if (!olds) this.unreadable.set(key, text);
      let left = olds ?? [];
      olds?.forEach((old, index) => {
        const game = fromV1(old, now - index);
        if (!game) this.unreadable.set(key, text);
        if (!game || !this.#adopt(game)) return;
        left = left.filter((each) => each !== old);
        this.#write(key, left.length > 0 ? packV1(left) : null);
      });
    }
  }

  /**
   * @param {Game} game A game of version 1.
   * @returns {boolean} Whether its old copy can go.
   */
  #adopt(game) {
    if (this.#seen.has(game.id) || this.#removed.has(game.id)) return true;
    const known = this.#games.get(game.id) ?? game;
    this.#games.set(game.id, known);
    return this.#store(known);
  }

  #keys() {
    try {
      return Object.keys(this.#storage());
    } catch {
      return [];
    }
  }

  /** @param {string} key */
  #read(key) {
    try {
      return this.#storage().getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string | null} text
   * @returns {boolean} Whether the store took it.
   */
  #write(key, text) {
    try {
      if (text === null) this.#storage().removeItem(key);
      else this.#storage().setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}
