// What the keys and the buttons do to the game.

import * as api from "./api.js";
import { plural } from "./dom.js";
import { isFinished } from "./game/game.js";
import { bit, cellAt, nameOf, symbolOf } from "./game/grid.js";
import { clashesIn, peersOf } from "./game/layouts.js";
import { changeNotes, clearMarks, enter, enterAll, fillMarks } from "./game/moves.js";
import { reveal, shownMarks } from "./game/moves.js";
import { digitsOf, puzzleOf, toApi } from "./game/position.js";
import { announce, ask, notify } from "./notice.js";
import { collapse, markUsed } from "./selection.js";
import { confirmSolution, emit, fault, makeMove, noteHelp } from "./store.js";
import { redoMove, state, undoMove } from "./store.js";
import { Task } from "./task.js";

const MODES = { digits: "Digits.", marks: "Pencil marks.", corners: "Corner notes." };

const task = new Task("game", "move");

/** The selected cells that a player may write in. */
const openCells = () => [...state.selection].filter((cell) => !state.game.givens[cell]);

/**
 * Writes a digit in the selected cells, or takes it away if they all have it.
 * @param {number} digit
 * @param {keyof typeof MODES} mode
 */
export function write(digit, mode = state.mode) {
  const { game, selected, selection } = state;
  const cells = openCells();
  markUsed();
  if (isFinished(game)) {
    announce("This game is finished.");
  } else if (selection.size === 0) {
    notify("Choose a cell first.");
  } else if (game.draft) {
    makeMove(enter(game, selected, digit));
  } else if (cells.length === 0) {
    announce("That digit is a given.");
  } else if (mode === "digits") {
    const isThere = cells.every((cell) => game.entries[cell] === digit);
    makeMove(enterAll(game, cells, isThere ? 0 : digit));
  } else {
    writeNote(digit, mode);
  }
}

/**
 * @param {number} digit
 * @param {"marks" | "corners"} kind
 */
function writeNote(digit, kind) {
  const { game } = state;
  const cells = openCells().filter((cell) => !game.entries[cell]);
  if (cells.length === 0) return void notify("Erase the cell’s digit before you mark it.");
  const isThere = cells.every((cell) => game[kind][cell] & bit(digit));
  const change = (/** @type {number} */ mask) => (isThere ? mask ^ bit(digit) : mask | bit(digit));
  makeMove(changeNotes(game, kind, cells, change));
  if (cells.every((cell) => peersOf(game)[cell].some((peer) => game.entries[peer] === digit))) {
    const done = isThere ? "Unmarked" : "Marked";
    notify(`${done}. The ${symbolOf(digit)} that you entered hides that mark here.`);
  }
}

/** Takes away the selected cells' digits, or else one kind of their notes. */
export function erase() {
  const { game, selected, mode } = state;
  markUsed();
  if (game.draft) return void (selected >= 0 && makeMove(enter(game, selected, 0)));
  const entered = openCells().filter((cell) => game.entries[cell]);
  if (entered.length > 0) return void makeMove(enterAll(game, entered, 0));
  /** @type {("marks" | "corners")[]} */
  const kinds = mode === "corners" ? ["corners", "marks"] : ["marks", "corners"];
  for (const kind of kinds) {
    const shown = shownMarks(game, game[kind]);
    const noted = openCells().filter((cell) => shown[cell]);
    if (noted.length > 0) return void makeMove(changeNotes(game, kind, noted, () => 0));
  }
}

export const undo = () => announce(undoMove() ? "Undone." : "Nothing to undo.");
export const redo = () => announce(redoMove() ? "Redone." : "Nothing to redo.");

/** @param {"marks" | "corners"} mode */
export function toggleMode(mode) {
  state.mode = state.mode === mode ? "digits" : mode;
  announce(MODES[state.mode]);
  emit("view");
}

export function toggleSeveral() {
  state.several = !state.several;
  announce(state.several ? "Selecting several cells." : "Selecting one cell.");
  // The cell that was selected before is seldom one of those wanted.
  if (state.several) markUsed();
  else collapse();
  emit("view");
}

export function toggleMarks() {
  const { game } = state;
  if (makeMove(game.filled ? clearMarks(game) : fillMarks(game)))
    announce(game.filled ? "Marks filled in." : "Marks cleared.");
}

/** @param {boolean} withMarks */
export function check(withMarks = state.game.filled) {
  const { game } = state;
  task.run("Checking…", async (signal) => {
    const verdict = await api.check(toApi(game, withMarks), signal);
    const digits = digitsOf(game);
    if (verdict.status !== "unique") {
      const clashes = new Set([...clashesIn(game, digits), ...state.broken]).size;
      notify(
        `${verdict.detail.replace(/\.?$/, ".")} So only clashes can be checked: ${clashes ? `${clashes} cells clash` : "there are none"}.`,
      );
      return;
    }
    noteHelp("check");
    if (verdict.solution) confirmSolution(verdict.solution);
    const { wrong_entries: entries, wrong_candidates: marks } = verdict;
    fault([...entries, ...marks].map((place) => cellAt(game, place)));
    /** @param {import("./types.js").Place[]} places */
    const list = (places) =>
      places.slice(0, 5).map(nameOf).join(", ") + (places.length > 5 ? "…" : ".");
    const faults = [
      entries.length ? `${plural(entries.length, "wrong digit")}: ${list(entries)}` : "",
      marks.length ? `The true digit is not among the marks of ${list(marks)}` : "",
    ];
    const left = digits.filter((digit) => !digit).length;
    const praise = left ? `All right so far, with ${plural(left, "cell")} to go.` : "All correct.";
    const unchecked = !withMarks && game.marks.some(Boolean);
    const offer = unchecked
      ? { label: "Check my marks too", action: () => check(true) }
      : undefined;
    notify(faults.join(" ").trim() || praise, { offer });
  });
}

export async function solve() {
  const { game } = state;
  if (isFinished(game)) return;
  const question = "Show the whole solution? Your own digits are kept, and Undo brings them back.";
  if (!(await ask(question, "Show the solution", "Keep playing")) || game !== state.game) return;
  task.run("Solving…", async (signal) => {
    const { status, detail, solution } = await api.check(puzzleOf(game), signal);
    if (solution) {
      noteHelp("solve");
      confirmSolution(solution);
      makeMove(reveal(game, solution));
    }
    if (status !== "unique") notify(detail);
  });
}
