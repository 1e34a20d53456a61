// What the keys and the buttons do to the game.

import * as api from "./api.js";
import { plural } from "./dom.js";
import { isFinished } from "./game/game.js";
import { bit, cellAt, clashesIn, nameOf, peersOf, symbolOf } from "./game/grid.js";
import { clearMarks, enter, fillMarks, reveal, setMarks, shownMarks } from "./game/moves.js";
import { digitsOf, puzzleOf, toApi } from "./game/position.js";
import { announce, ask, notify } from "./notice.js";
import { emit, fault, makeMove, noteHelp, redoMove, state, undoMove } from "./store.js";
import { Task } from "./task.js";

const task = new Task("game", "move");

/**
 * Enters or marks a digit in the selected cell, or takes it away if it is there.
 * @param {number} digit
 * @param {boolean} pencil
 */
export function write(digit, pencil = state.pencil) {
  const { game, selected: cell } = state;
  if (isFinished(game)) {
    announce("This game is finished.");
  } else if (cell < 0) {
    notify("Choose a cell first.");
  } else if (game.draft) {
    makeMove(enter(game, cell, digit));
  } else if (game.givens[cell]) {
    announce("That digit is a given.");
  } else if (!pencil) {
    makeMove(enter(game, cell, game.entries[cell] === digit ? 0 : digit));
  } else if (game.entries[cell]) {
    notify("Erase the cell’s digit before you mark it.");
  } else {
    makeMove(setMarks(game, cell, game.marks[cell] ^ bit(digit)));
    if (peersOf(game)[cell].some((peer) => game.entries[peer] === digit)) {
      const done = game.marks[cell] & bit(digit) ? "Marked" : "Unmarked";
      notify(`${done}. The ${symbolOf(digit)} that you entered hides that mark here.`);
    }
  }
}

export function erase() {
  const { game, selected: cell } = state;
  if (cell < 0 || (game.givens[cell] && !game.draft)) return;
  if (digitsOf(game)[cell]) makeMove(enter(game, cell, 0));
  else if (shownMarks(game)[cell]) makeMove(setMarks(game, cell, 0));
}

export const undo = () => announce(undoMove() ? "Undone." : "Nothing to undo.");
export const redo = () => announce(redoMove() ? "Redone." : "Nothing to redo.");

export function togglePencil() {
  state.pencil = !state.pencil;
  announce(state.pencil ? "Pencil marks." : "Digits.");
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
      const clashes = clashesIn(game, digits).size;
      notify(
        `${verdict.detail.replace(/\.?$/, ".")} So only clashes can be checked: ${clashes ? `${clashes} cells clash` : "there are none"}.`,
      );
      return;
    }
    noteHelp("check");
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
      makeMove(reveal(game, solution));
    }
    if (status !== "unique") notify(detail);
  });
}
