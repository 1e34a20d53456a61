// Judging the answer to a drill. It depends only on the position, so undo and redo keep it true.

import { bit, cellAt, digitsIn, nameOf, placeOf } from "./grid.js";
import { peersOf } from "./layouts.js";
import { shownMarks } from "./moves.js";

/** @import { Deduction, Drill, Position } from "../types.js" */
/** @typedef {{cell: number, digit: number}} Mark */

/**
 * `instance` is the one that the player has found or begun. An `unrelated` move is true to the
 * solution, but is not the technique's.
 * @typedef {{kind: "open" | "partly" | "found" | "unrelated" | "wrong", sentence: string,
 *   instance?: number, cells?: number[]}} Judgement
 */

// Enough nesting refutes any false candidate, though the solver gives only one such argument.
const REFUTES_ALL = "nested_forcing_net";

/** @type {(marks: Mark[], mark: Mark) => boolean} */
const has = (marks, { cell, digit }) =>
  marks.some((each) => each.cell === cell && each.digit === digit);

/** @param {number[]} masks */
const marksIn = (masks) =>
  masks.flatMap((mask, cell) => digitsIn(mask).map((digit) => ({ cell, digit })));

/**
 * The marks that entering a digit takes away.
 * @param {Position} start
 * @param {Mark} placed
 */
function clearedBy(start, { cell, digit }) {
  const peers = peersOf(start)[cell];
  return marksIn(shownMarks(start)).filter((mark) =>
    mark.cell === cell ? mark.digit !== digit : mark.digit === digit && peers.includes(mark.cell),
  );
}

/**
 * What a deduction strikes, and the digits that may be entered for it: its own, or the last that
 * it leaves in a cell.
 * @param {Position} start
 * @param {Deduction} deduction
 */
function effectOf(start, { position, value, eliminations = [] }) {
  if (position && value) {
    const placed = { cell: cellAt(start, position), digit: value };
    return { placed, strikes: clearedBy(start, placed), leaves: [placed] };
  }
  const shown = shownMarks(start);
  const strikes = eliminations.flatMap(([place, digits]) =>
    digits.map((digit) => ({ cell: cellAt(start, place), digit })),
  );
  const leaves = strikes.flatMap(({ cell }) => {
    const left = digitsIn(shown[cell]).filter((digit) => !has(strikes, { cell, digit }));
    return left.length === 1 ? [{ cell, digit: left[0] }] : [];
  });
  return { strikes, leaves };
}

/**
 * @param {Position} start
 * @param {Position} now
 * @param {Pick<Drill, "solution" | "instances">} drill
 * @returns {Judgement}
 */
export function judge(start, now, { solution, instances }) {
  const name = (/** @type {number} */ cell) => nameOf(placeOf(start, cell));
  /** @type {(kind: Judgement["kind"], cell: number, why: string) => Judgement} */
  const refuse = (kind, cell, why) => ({ kind, cells: [cell], sentence: `${why} Undo it.` });

  const changed = start.entries.findIndex((digit, cell) => digit && digit !== now.entries[cell]);
  if (changed >= 0) {
    const why = `The ${start.entries[changed]} in ${name(changed)} was right, and you changed it.`;
    return refuse("wrong", changed, why);
  }
  if (!now.filled) return { kind: "open", sentence: "The drill needs its marks. Undo to go on." };

  const placed = marksIn(now.entries.map((it, cell) => (it && !start.entries[cell] ? bit(it) : 0)));
  const struck = marksIn(
    shownMarks(start).map((mask, cell) => (now.entries[cell] ? 0 : mask & ~now.marks[cell])),
  );
  for (const { cell, digit } of placed) {
    if (solution[cell] !== digit) return refuse("wrong", cell, `${name(cell)} is not ${digit}.`);
  }
  for (const { cell, digit } of struck) {
    const why = `You struck ${digit} from ${name(cell)}, but that is its true digit.`;
    if (solution[cell] === digit) return refuse("wrong", cell, why);
  }

  const effects = instances.map(({ deduction }) => effectOf(start, deduction));
  const progress = effects.map(({ placed: own, strikes, leaves }, instance) => {
    const entered = placed.filter((mark) => has(leaves, mark));
    const gone = [...struck, ...entered.flatMap((mark) => clearedBy(start, mark))];
    const standing = strikes.filter((mark) => !has(gone, mark)).length;
    const left = own ? Number(entered.length === 0) : standing;
    return { instance, own, left, begun: entered.length > 0 || standing < strikes.length };
  });
  const [best] = progress.filter(({ begun }) => begun).sort((a, b) => a.left - b.left);
  const stray =
    placed.find((mark) => !effects.some(({ leaves }) => has(leaves, mark))) ??
    struck.find((mark) => !effects.some(({ strikes }) => has(strikes, mark)));

  if (best?.left === 0) {
    const sentence = stray ? "Your other moves are right too, but are not its work." : "";
    return { kind: "found", instance: best.instance, sentence };
  }
  if (stray && instances[0].deduction.type === REFUTES_ALL) {
    return { kind: "found", sentence: "That is right. Nested deeply enough, a net proves it." };
  }
  if (stray) {
    const fact = `${name(stray.cell)} is ${has(placed, stray) ? "" : "not "}${stray.digit}`;
    const why = `It is true that ${fact}, but this technique does not show it.`;
    return { ...refuse("unrelated", stray.cell, why), instance: best?.instance };
  }
  if (!best) return { kind: "open", sentence: "" };
  const rest = best.own
    ? "Now enter the digit that it places."
    : `The same pattern strikes ${best.left} more.`;
  return { kind: "partly", instance: best.instance, sentence: `Right so far. ${rest}` };
}
