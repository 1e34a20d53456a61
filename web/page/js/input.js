// The keyboard, on the board.

import * as actions from "./actions.js";
import { isField } from "./dom.js";
import { cellAt, digitOf, placeOf, sideOf } from "./game/grid.js";
import { dismiss, notify } from "./notice.js";
import { typeClue, untypeClue } from "./panels/draft.js";
import { advanceHint, closeHint } from "./panels/hint.js";
import { cellOf } from "./pointer.js";
import { collapse, extend, moveCursor, select, toggle } from "./selection.js";
import { focusCursor, goToCell, isEditable } from "./stage.js";
import { state } from "./store.js";

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was one that moves.
 */
function navigate({ key, ctrlKey, metaKey, shiftKey }) {
  const last = sideOf(state.game) - 1;
  const [row, column] = placeOf(state.game, Math.max(state.selected, 0));
  /** @type {Record<string, import("./types.js").Place | undefined>} */
  const targets = {
    ArrowUp: [Math.max(row - 1, 0), column],
    ArrowDown: [Math.min(row + 1, last), column],
    ArrowLeft: [row, Math.max(column - 1, 0)],
    ArrowRight: [row, Math.min(column + 1, last)],
    Home: [ctrlKey ? 0 : row, 0],
    End: [ctrlKey ? last : row, last],
    PageUp: [0, column],
    PageDown: [last, column],
  };
  const target = targets[key];
  const passes = (ctrlKey || metaKey) && key.startsWith("Arrow");
  const way = shiftKey ? extend : passes || state.several ? moveCursor : select;
  if (target) goToCell(cellAt(state.game, target), state.game.draft ? select : way);
  return target !== undefined;
}

/**
 * @param {string} key
 * @returns {boolean} Whether the key was a clue of this grid, or an empty cell.
 */
function typeInDraft(key) {
  const digit = key === "." || key === " " ? 0 : digitOf(key);
  if (digit < 0 || digit > sideOf(state.game) || state.selected < 0) return false;
  typeClue(digit);
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was a digit of this grid.
 */
function typeDigit({ key, code, shiftKey }) {
  // Shift turns 1 into "!" on most layouts, but on some it is the only way to type 1.
  const plain = /^\d$/.test(key);
  const digit = digitOf(!plain && shiftKey && code.startsWith("Digit") ? code.slice(5) : key);
  if (digit < 1 || digit > sideOf(state.game)) return false;
  const other = state.mode === "digits" ? "marks" : "digits";
  actions.write(digit, shiftKey && !plain ? other : state.mode);
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} onBoard
 * @returns {(() => void) | undefined}
 */
function commandFor({ key, ctrlKey, metaKey, shiftKey }, onBoard) {
  const name = key.toLowerCase();
  if (ctrlKey || metaKey) {
    return { z: shiftKey ? actions.redo : actions.undo, y: actions.redo }[name];
  }
  if (state.game.draft) return { backspace: untypeClue, delete: actions.erase }[name];
  if (["backspace", "delete", "0"].includes(name)) return actions.erase;
  const pencil = () => actions.toggleMode("marks");
  if (name === " ") return onBoard ? pencil : undefined;
  if (name === "enter") return onBoard ? () => toggle(state.selected) : undefined;
  return {
    p: pencil,
    n: () => actions.toggleMode("corners"),
    s: actions.toggleSeveral,
    m: actions.toggleMarks,
    h: advanceHint,
    k: () => actions.check(),
  }[name];
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") {
    dismiss();
    closeHint();
    collapse();
  }
  if (event.defaultPrevented || event.altKey || isField(event.target)) return;
  const onBoard = cellOf(event.target) !== undefined;
  const chord = event.ctrlKey || event.metaKey;
  // The arrows stay with the board after a click elsewhere, except in a list that they scroll.
  const scrolling = event.target instanceof Element && event.target.closest(".argument, .rows");
  const steering = onBoard || (state.tab === "play" && !scrolling && event.key.startsWith("Arrow"));
  let handled = steering && navigate(event);
  if (!handled && isEditable()) {
    const drafting = state.game.draft;
    if (!chord && (onBoard || event.key !== " "))
      handled = drafting ? typeInDraft(event.key) : typeDigit(event);
    const command = handled ? undefined : commandFor(event, onBoard);
    command?.();
    handled ||= command !== undefined;
  } else if (!handled && onBoard && !chord && digitOf(event.key) > 0) {
    notify("The board is showing the solver’s work. Your own game is under Play.");
  }
  if (handled) event.preventDefault();
}

/**
 * A tapped key must not keep the focus, or Space and Enter would press it again.
 * @param {MouseEvent} event
 */
function releaseKey({ target, detail }) {
  const key = target instanceof Element && target.closest("#pad button, .tools button");
  if (detail === 0 || !(key instanceof HTMLElement)) return;
  if (state.selected >= 0) focusCursor();
  else key.blur();
}

export function setUpInput() {
  document.addEventListener("click", releaseKey);
  document.addEventListener("keydown", onKey);
}
