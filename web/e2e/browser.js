import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser that this environment variable names, or else the first of these on PATH. */
export function findBrowser(variable, ...names) {
  const places = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => places.map((place) => join(place, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  assert(found, `${names[0]} is not on PATH. Install it, or set ${variable}.`);
  return found;
}
