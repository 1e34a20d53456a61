// Games as the browser stores them. Every version is read for good: docs/page.md fixes them.

import { isRevealed } from "./game.js";
import { isGame } from "./validate.js";

/** @import { Game } from "../types.js" */

export const VERSION = 2;

/** @type {Record<string, string>} */
const ORIGINS_V1 = { practice: "imported", brought: "imported", draft: "typed" };

/**
 * @param {string | null} text
 * @returns {any} Nothing, if it is not JSON.
 */
export function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** @param {Game} game */
export function toStored(game) {
  const corners = game.corners.some(Boolean) ? game.corners : undefined;
  return JSON.stringify({ version: VERSION, ...game, corners, id: undefined });
}

/** @param {any} stored */
const withCorners = (stored) => ({
  corners: Array.isArray(stored?.givens) ? stored.givens.map(() => 0) : [],
  ...stored,
});

/**
 * @param {string} id
 * @param {string} text
 * @returns {Game | undefined}
 */
export function fromStored(id, text) {
  const { version, ...game } = { ...withCorners(parse(text)), id };
  return version === VERSION && isGame(game) ? game : undefined;
}

/**
 * 64-bit FNV-1a.
 * @param {string} text
 */
function hash(text) {
  let sum = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    sum = BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
  return sum.toString(36);
}

/**
 * The games of a version 1 value, damaged or not, latest first.
 * @param {string} text
 * @returns {unknown[] | undefined}
 */
export function unpackV1(text) {
  const { version, game, shelf } = parse(text) ?? {};
  return version === 1 ? [game].concat(shelf ?? []) : undefined;
}

/** @param {unknown[]} games */
export const packV1 = ([game, ...shelf]) => JSON.stringify({ version: 1, game, shelf });

/**
 * The id comes from the content, so that a game is migrated once however many tabs try.
 * @param {any} old
 * @param {number} played Version 1 has no dates.
 * @returns {Game | undefined}
 */
export function fromV1(old, played) {
  const draft = old?.origin === "draft";
  const game = {
    ...withCorners(old),
    ...(draft && { givens: old.entries, entries: old.givens }),
    id: hash(JSON.stringify(old ?? null)),
    origin: ORIGINS_V1[old?.origin] ?? old?.origin,
    draft,
    played,
    help: [],
  };
  if (!isGame(game)) return undefined;
  if (!draft) game.help.push(isRevealed(game) ? "solve" : "unrecorded");
  return game;
}
