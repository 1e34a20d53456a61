// Keeps the board showing the game, or the scene that the open tab has put in its place.

import { stillness } from "./art/wobble.js";
import { Board } from "./board/board.js";
import { byId } from "./dom.js";
import { isFinished } from "./game/game.js";
import { shownMarks } from "./game/moves.js";
import { select } from "./selection.js";
import { emit, on, state } from "./store.js";

/** @import { Scene } from "./types.js" */

/** @type {Map<import("./store.js").Tab, Partial<Scene>>} */
const overlays = new Map();
/** @type {Board | undefined} */
let board;
let pending = false;
/** @type {Element | null} */
let lastFocused = null;

/**
 * Sets what a tab shows differently from the game as it stands.
 * @param {import("./store.js").Tab} tab
 * @param {Partial<Scene>} overlay
 */
export function setOverlay(tab, overlay = {}) {
  overlays.set(tab, overlay);
  emit("view");
}

/** Whether the board shows the player's own game, and so takes their moves. */
export const isEditable = () => overlays.get(state.tab)?.editable ?? true;

export function focusCursor() {
  render();
  board?.focus(state.selected);
}

/**
 * @param {number} cell
 * @param {(cell: number) => void} way What becomes of the selection.
 */
export function goToCell(cell, way = select) {
  way(cell);
  focusCursor();
}

export function celebrate() {
  render();
  if (!stillness.matches) board?.celebrate();
}

function render() {
  pending = false;
  const { game, wrong, broken } = state;
  const scene = {
    givens: game.givens,
    values: game.entries,
    marks: shownMarks(game),
    filled: game.filled,
    editable: true,
  };
  const finished = isFinished(game);
  const corners = shownMarks(game, game.corners);
  // Cages and corner notes need the corners.
  const centred = Boolean(game.rules) || game.corners.some(Boolean);
  const own = isEditable() ? { wrong, broken, corners, centred } : { filled: true };
  board?.render({ ...scene, ...own, ...overlays.get(state.tab) }, state.selected, state.selection);
  byId("board").classList.toggle("gathering", state.several);
  byId("board").classList.toggle("finished", finished);
}

/** When the control in use goes away, the board takes the focus, or it would be nowhere. */
function catchFocus() {
  if (lastFocused && !lastFocused.checkVisibility()) board?.focus(Math.max(state.selected, 0));
}

/** @param {import("./art/wobble.js").WobblingGrid} lines */
export function setUpStage(lines) {
  const rebuild = () => {
    overlays.clear();
    board = new Board(state.game);
    lines.draw(state.game);
  };
  // One change often sets off several, and the board need only show the last.
  const schedule = () => {
    if (pending) return;
    pending = true;
    queueMicrotask(() => {
      if (pending) render();
      catchFocus();
    });
  };
  document.addEventListener("focusin", () => (lastFocused = document.activeElement));
  on("game", () => {
    schedule();
    rebuild();
  });
  on(["move", "view", "tab"], schedule);
}
