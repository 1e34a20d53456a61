// The functions that `csp.d.ts` describes.

import { ask } from "./ask.js";

/** @import * as csp from "./csp.js" */

/** @implements {csp.PuzzleError} */
export class PuzzleError extends Error {
  name = "PuzzleError";

  /**
   * @param {csp.ErrorKind} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** @param {Uint8Array} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * @param {string} route
 * @param {string | Uint8Array} content
 * @param {csp.Limits} options
 * @param {number} [records]
 */
async function askForBytes(route, content, { timeout, ...options } = {}, records) {
  const fields = Object.entries(options).filter(([, value]) => value !== undefined);
  const query = `${new URLSearchParams(fields.map(([name, value]) => [name, `${value}`]))}`;
  const body = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const reply = await ask({ route, query, body, timeout, records });
  if (reply.status === 200) return reply.body;
  const { kind, detail } = parse(reply.body);
  throw new PuzzleError(kind, detail);
}

/**
 * @param {csp.Puzzle} puzzle
 * @param {csp.Limits} [limits]
 * @returns {Promise<{game: csp.Puzzle, note?: string}>}
 */
async function recordOf(puzzle, { timeout } = {}) {
  if (typeof puzzle !== "string") return { game: puzzle ?? null };
  const { records, more } = parse(await askForBytes("game/read", puzzle, { timeout }, 1));
  const [{ game, note, line, error }] = records;
  if (!game) throw new PuzzleError("invalid", `Line ${line}: ${error}`);
  if (more) throw new PuzzleError("invalid", "That is more than one puzzle. Pass it to read().");
  return { game, note };
}

/**
 * @param {string} route
 * @param {csp.Puzzle} puzzle
 * @param {csp.Limits} [options]
 */
async function askAbout(route, puzzle, options) {
  const { game, note } = await recordOf(puzzle, options);
  const answer = parse(await askForBytes(route, JSON.stringify(game), options));
  return note ? { ...answer, note } : answer;
}

/**
 * @param {string} route
 * @param {csp.Input} input
 * @param {csp.Limits} [options]
 */
async function askAboutAll(route, input, options) {
  const content = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (typeof content !== "string" && !(content instanceof Uint8Array)) {
    throw new PuzzleError("invalid", "The input must be a string, a Uint8Array or an ArrayBuffer.");
  }
  return parse(await askForBytes(route, content, options));
}

/** @type {typeof csp.solve} */
export const solve = (puzzle, options) => askAbout("game/solve", puzzle, options);

/** @type {typeof csp.count} */
export const count = (puzzle, options) => askAbout("game/count", puzzle, options);

/** @type {typeof csp.check} */
export const check = (puzzle, options) => askAbout("game/check", puzzle, options);

/** @type {typeof csp.hint} */
export const hint = (puzzle, options) => askAbout("game/hint", puzzle, options);

/** @type {typeof csp.explain} */
export const explain = (puzzle, options) => askAbout("game/explain", puzzle, options);

/** @type {typeof csp.rate} */
export const rate = (puzzle, options) => askAbout("game/rate", puzzle, options);

/** @type {typeof csp.layout} */
export const layout = (puzzle) => askAbout("game/layout", puzzle);

/** @type {typeof csp.progress} */
export const progress = (puzzle, options) => askAbout("game/progress", puzzle, options);

/** @type {typeof csp.convert} */
export const convert = async (puzzle, options) =>
  askForBytes("game/convert", JSON.stringify((await recordOf(puzzle, options)).game), options);

/** @type {typeof csp.generate} */
export const generate = (options) => askForBytes("game/new", "", options).then(parse);

/** @type {typeof csp.strategies} */
export const strategies = async () => parse(await askForBytes("strategies", "")).strategies;

/** @type {typeof csp.read} */
export const read = async (input, options) =>
  (await askAboutAll("game/read", input, options)).records;

/** @type {typeof csp.solveAll} */
export const solveAll = (input, options) => askAboutAll("game/solve-all", input, options);

/** @type {typeof csp.print} */
export async function print(puzzles, options) {
  const records = await Promise.all([puzzles].flat().map((puzzle) => recordOf(puzzle, options)));
  return askForBytes("game/print", JSON.stringify(records.map(({ game }) => game)), options);
}
