// The server's routes. URLs are relative, so that the page works under a sub-path.

/** @import { ApiGame, Drill, Explanation, Hint, Layout, Mistake, Progress } from "./types.js" */
/** @import { PuzzleRecord, Ratings, SearchPage, Strategy, Verdict } from "./types.js" */
/** @typedef {Record<string, string>} Query */
/** @typedef {{status: "mistake", mistake: Mistake}} Mistaken */

/** A failure whose message is fit to show. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {number} [status] The HTTP status, if the server answered.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const UNREACHABLE = "The server cannot be reached. Is csp serve still running? Your game is safe.";

const OUT_OF_TIME = 408;
const NONE_IN_TIME =
  "The solver ran out of time looking for such a puzzle. Try again, or ask for an easier one.";

/** @type {Record<number, string>} */
const FAILURES = {
  [OUT_OF_TIME]: "The solver ran out of time on this puzzle. csp serve --timeout gives it longer.",
  413: "That is too large for the server to read.",
  502: UNREACHABLE,
  503: "The server is busy. Try again in a moment.",
  504: UNREACHABLE,
};

/**
 * For `catch`, where running out of time only leaves the answer unknown.
 * @param {unknown} error
 * @returns {undefined}
 */
export function unlessOutOfTime(error) {
  if (!(error instanceof Problem) || error.status !== OUT_OF_TIME) throw error;
}

/**
 * @param {string} route
 * @param {Response} response
 */
async function problemOf(route, response) {
  const status = response.headers.has("Preference-Applied") ? OUT_OF_TIME : response.status;
  if (status === OUT_OF_TIME && route === "game/new") return new Problem(NONE_IN_TIME, status);
  const { detail } = await response.json().catch(() => ({}));
  return new Problem(FAILURES[status] ?? detail ?? `The server failed (${status}).`, status);
}

/**
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} init
 * @param {"json" | "blob"} form
 */
async function request(route, query, init, form = "json") {
  const search = `${new URLSearchParams(query)}`;
  // After a 408, a browser sends the request again, and the player waits all over again.
  const headers = { ...init.headers, Prefer: "timeout-status=504" };
  try {
    const response = await fetch(`api/v1/${route}${search && "?"}${search}`, { ...init, headers });
    if (response.ok) return await response[form]();
    throw await problemOf(route, response);
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(UNREACHABLE);
  } finally {
    // An answer that arrived just as it was called off must not be used either.
    init.signal?.throwIfAborted();
  }
}

/**
 * @param {ApiGame | ApiGame[]} body
 * @param {AbortSignal} signal
 * @returns {RequestInit}
 */
function post(body, signal) {
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body), signal };
}

/** @type {(query: Query, signal: AbortSignal) => Promise<{game: ApiGame, difficulty: string}>} */
export const newGame = (query, signal) => request("game/new", query, { signal, cache: "no-store" });

/**
 * @type {(body: Blob | string, query: Query, signal: AbortSignal) =>
 *   Promise<{records: PuzzleRecord[], more: boolean}>}
 */
export const read = (body, query, signal) =>
  request("game/read", query, { method: "POST", body, signal });

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Layout>} */
export const layout = (game, signal) => request("game/layout", {}, post(game, signal));

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Progress>} */
export const progress = (game, signal) => request("game/progress", {}, post(game, signal));

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Verdict>} */
export const check = (game, signal) => request("game/check", {}, post(game, signal));

/**
 * @type {(game: ApiGame, signal: AbortSignal) =>
 *   Promise<Hint | Mistaken | {status: "solved" | "stuck"}>}
 */
export const hint = (game, signal) => request("game/hint", {}, post(game, signal));

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<Explanation | Mistaken>} */
export const explain = (game, query, signal) => request("game/explain", query, post(game, signal));

/** @type {(query: Query, signal: AbortSignal) => Promise<Drill>} */
export const drill = (query, signal) => request("game/drill", query, { signal, cache: "no-store" });

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Ratings>} */
export const rate = (game, signal) => request("game/rate", {}, post(game, signal));

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<SearchPage>} */
export const search = (game, query, signal) => request("game/search", query, post(game, signal));

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<Blob>} */
export const convert = (game, query, signal) =>
  request("game/convert", query, post(game, signal), "blob");

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<Blob>} */
export const print = (game, query, signal) =>
  request("game/print", query, post([game], signal), "blob");

/** @type {(signal: AbortSignal) => Promise<{strategies: Strategy[]}>} */
export const strategies = (signal) => request("strategies", {}, { signal });
