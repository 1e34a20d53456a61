// What the page asks of the solver. That is the server or, on a static site, a Web Worker.

import { VERSION } from "./site/version.js";

/** @import { ApiGame, Drill, Explanation, Hint, Layout, Mistaken, Progress } from "./types.js" */
/** @import { PuzzleRecord, Ratings, SearchPage, Strategy, Verdict } from "./types.js" */
/** @typedef {Record<string, string>} Query */

/**
 * @typedef {(route: string, query: string, body: Blob | string | undefined, signal: AbortSignal) =>
 *   Promise<Response>} Send
 */

/** @type {Send} */
const toServer = (route, query, body, signal) =>
  // The URL is relative, so that the page works under a sub-path.
  fetch(`api/v1/${route}${query && "?"}${query}`, {
    ...{ method: body === undefined ? "GET" : "POST", body, signal, cache: "no-store" },
    // After a 408, a browser sends the request again, and the player waits all over again.
    headers: { Prefer: "timeout-status=504" },
  });

// The server does not have the files that this imports.
const workers = VERSION ? import("./site/workers.js") : undefined;

const solver = workers
  ? {
      send: /** @type {Send} */ (async (...request) => (await workers).send(...request)),
      unreachable:
        "A part of the page cannot be fetched. Go online, and try again or reload. Your game is safe.",
      slow: "The solver ran out of time on this puzzle.",
    }
  : {
      send: toServer,
      unreachable: "The server cannot be reached. Is csp serve still running? Your game is safe.",
      slow: "The solver ran out of time on this puzzle. csp serve --timeout gives it longer.",
    };

/** A failure whose message is fit to show. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {number} [status] The HTTP status, if the solver answered.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A failure that says nothing of the request, which may succeed later. */
export class Unreachable extends Problem {}

const NO_WEBASSEMBLY =
  "This browser cannot run the solver. It needs WebAssembly with SIMD, which may be switched off.";

const OUT_OF_TIME = 408;
const NONE_IN_TIME =
  "The solver ran out of time looking for such a puzzle. Try again, or ask for an easier one.";

/** @type {Record<number, string>} */
const FAILURES = {
  [OUT_OF_TIME]: solver.slow,
  413: "That is too large to read.",
  502: solver.unreachable,
  503: "The server is busy. Try again in a moment.",
  504: solver.unreachable,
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
 * @param {Blob | string | undefined} body
 * @param {AbortSignal} signal
 * @param {"json" | "blob"} form
 */
async function request(route, query, body, signal, form = "json") {
  try {
    const response = await solver.send(route, `${new URLSearchParams(query)}`, body, signal);
    if (response.ok) return await response[form]();
    throw await problemOf(route, response);
  } catch (error) {
    if (error instanceof Problem) throw error;
    const cannotRun =
      workers && (!globalThis.WebAssembly || error instanceof WebAssembly.CompileError);
    throw new Unreachable(cannotRun ? NO_WEBASSEMBLY : solver.unreachable);
  } finally {
    // An answer that arrived just as it was called off must not be used either.
    signal.throwIfAborted();
  }
}

const json = JSON.stringify;

/** @type {(query: Query, signal: AbortSignal) => Promise<{game: ApiGame, difficulty: string}>} */
export const newGame = (query, signal) => request("game/new", query, undefined, signal);

/**
 * A newcomer's puzzle. The static site has some ready, as its generator is a large download.
 * @type {typeof newGame}
 */
export const firstGame = (query, signal) =>
  workers ? request("game/first", {}, undefined, signal) : newGame(query, signal);

/**
 * @type {(body: Blob | string, query: Query, signal: AbortSignal) =>
 *   Promise<{records: PuzzleRecord[], more: boolean}>}
 */
export const read = (body, query, signal) => request("game/read", query, body, signal);

/**
 * The static site reads a share link without its solver.
 * @type {(fragment: string, signal: AbortSignal) => ReturnType<typeof read>}
 */
export const readLink = (fragment, signal) =>
  request(workers ? "game/link" : "game/read", {}, fragment, signal);

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Layout>} */
export const layout = (game, signal) => request("game/layout", {}, json(game), signal);

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Progress>} */
export const progress = (game, signal) => request("game/progress", {}, json(game), signal);

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Verdict>} */
export const check = (game, signal) => request("game/check", {}, json(game), signal);

/**
 * @type {(game: ApiGame, signal: AbortSignal) =>
 *   Promise<Hint | Mistaken | {status: "solved" | "stuck"}>}
 */
export const hint = (game, signal) => request("game/hint", {}, json(game), signal);

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<Explanation | Mistaken>} */
export const explain = (game, query, signal) => request("game/explain", query, json(game), signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<Drill>} */
export const drill = (query, signal) => request("game/drill", query, undefined, signal);

/** @type {(game: ApiGame, signal: AbortSignal) => Promise<Ratings>} */
export const rate = (game, signal) => request("game/rate", {}, json(game), signal);

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<SearchPage>} */
export const search = (game, query, signal) => request("game/search", query, json(game), signal);

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<Blob>} */
export const convert = (game, query, signal) =>
  request("game/convert", query, json(game), signal, "blob");

/** @type {(game: ApiGame, query: Query, signal: AbortSignal) => Promise<Blob>} */
export const print = (game, query, signal) =>
  request("game/print", query, json([game]), signal, "blob");

/** @type {(signal: AbortSignal) => Promise<{strategies: Strategy[]}>} */
export const strategies = (signal) => request("strategies", {}, undefined, signal);
