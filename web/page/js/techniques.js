// The solver's strategies by name, fetched once.

import * as api from "./api.js";
import { capital } from "./dom.js";

/** @type {Map<string, import("./types.js").Strategy>} */
const known = new Map();

/** @param {AbortSignal} signal */
export async function loadTechniques(signal) {
  if (known.size === 0) {
    for (const each of (await api.strategies(signal)).strategies) known.set(each.name, each);
  }
  return [...known.values()];
}

/** @param {string} name */
export const humanise = (name) => capital(name.replaceAll("_", " "));

/** @param {string} name */
export const titleOf = (name) => known.get(name)?.title ?? humanise(name);

/** @param {string} name */
export const isSingle = (name) => known.get(name)?.group === "singles";

/** @param {string} name */
export const summaryOf = (name) => known.get(name)?.summary.replace(/\.?$/, ".") ?? "";
