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

/** @param {string} message */
const invalid = (message) => new PuzzleError("invalid", message);

/** @param {unknown} value Its typed arrays are written as lists. */
const json = (value) =>
  JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? Object.values(part) : part));

/** @param {Uint8Array} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * @param {unknown} value
 * @returns {value is csp.Input}
 */
const isInput = (value) =>
  typeof value === "string" || value instanceof Uint8Array || value instanceof ArrayBuffer;

/** @param {csp.Input} input */
function bytesOf(input) {
  if (!isInput(input)) throw invalid("The input must be a string, a Uint8Array or an ArrayBuffer.");
  return typeof input === "string" ? new TextEncoder().encode(input) : new Uint8Array(input);
}

/** @param {object} options One that is null or an empty list is left out. */
function queryOf(options) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(options)) {
    if (Number.isInteger(value) && !Number.isSafeInteger(value))
      throw invalid(`The ${name} may have been rounded. Give it as a BigInt.`);
    if ([value ?? []].flat().length > 0) query.set(name, `${value}`);
  }
  return `${query}`;
}

/**
 * @param {string} route
 * @param {csp.Input} input
 * @param {csp.Limits} [options]
 */
async function askForBytes(route, input, options) {
  const { timeout: seconds, ...rest } = options ?? {};
  const timeout = seconds === Infinity ? undefined : (seconds ?? undefined);
  if (typeof (timeout ?? 0) !== "number") throw invalid("The timeout must be a number of seconds.");
  const reply = await ask({ route, query: queryOf(rest), body: bytesOf(input), timeout });
  if (reply.status === 200) return reply.body;
  const { kind, detail } = parse(reply.body);
  throw new PuzzleError(kind, detail);
}

/** @type {(...question: Parameters<typeof askForBytes>) => Promise<any>} */
const askForRecord = async (...question) => parse(await askForBytes(...question));

/**
 * @param {csp.Puzzle} puzzle
 * @param {csp.Limits} [limits]
 * @returns {Promise<{game: csp.Puzzle, note?: string}>}
 */
async function recordOf(puzzle, limits) {
  if (!isInput(puzzle)) return { game: puzzle ?? null };
  return askForRecord("game/read-one", puzzle, { timeout: limits?.timeout });
}

/**
 * @param {string} route
 * @param {csp.Puzzle} puzzle
 * @param {csp.Limits} [options]
 */
async function askAbout(route, puzzle, options) {
  const { game, note } = await recordOf(puzzle, options);
  const answer = await askForRecord(route, json(game), options);
  return note ? { ...answer, note } : answer;
}

/** @type {typeof csp.solve} */
export const solve = (puzzle, options) =>
  isInput(puzzle)
    ? askForRecord("game/solve-one", puzzle, options)
    : askAbout("game/solve", puzzle, options);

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
  askForBytes("game/convert", json((await recordOf(puzzle, options)).game), options);

/** @type {typeof csp.generate} */
export async function generate(options) {
  const made = await askForRecord("game/new", "", options);
  // Parsing would round a large one.
  return { ...made, seed: options?.seed ?? made.seed };
}

/** @type {typeof csp.strategies} */
export const strategies = async () => (await askForRecord("strategies", "")).strategies;

/** @type {typeof csp.read} */
export const read = async (input, options) =>
  (await askForRecord("game/read", input, options)).records;

/** @type {typeof csp.solveAll} */
export const solveAll = (input, options) => askForRecord("game/solve-all", input, options);

/** @type {typeof csp.print} */
export async function print(puzzles, options) {
  const records = await Promise.all([puzzles].flat().map((puzzle) => recordOf(puzzle, options)));
  return askForBytes("game/print", json(records.map(({ game }) => game)), options);
}
