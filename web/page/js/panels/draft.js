// Typing a puzzle in.

import * as actions from "../actions.js";
import * as api from "../api.js";
import { find, onClick } from "../dom.js";
import { createGame } from "../game/game.js";
import { emptyPosition, puzzleOf } from "../game/position.js";
import { notify } from "../notice.js";
import { openGame, playDraft, withLayout } from "../open.js";
import { goToCell } from "../stage.js";
import { emit, keepGame, on, showTab, state } from "../store.js";
import { opening } from "../task.js";

const importTick = find("import-diagonal", HTMLInputElement);
const ticks = [importTick, find("draft-diagonal", HTMLInputElement)];

/** @param {HTMLInputElement} tick */
const variantOf = (tick) => (tick.checked ? "diagonal" : "classic");

/**
 * Writes a clue, or 0 for none, and goes on to the next cell, as in a line of text.
 * @param {number} digit
 */
export function typeClue(digit) {
  actions.write(digit);
  if (state.selected >= 0) goToCell(Math.min(state.selected + 1, state.game.givens.length - 1));
}

/** Typing has moved on from the clue just typed, so erasing goes back for it. */
export function untypeClue() {
  const { game, selected } = state;
  if (selected > 0 && !game.givens[selected]) goToCell(selected - 1);
  actions.erase();
}

function start() {
  const [height, width] = find("draft-size", HTMLSelectElement).value.split("x").map(Number);
  const blank = emptyPosition({ box: [height, width], variant: variantOf(importTick) });
  withLayout(blank, () => {
    openGame(createGame({ ...blank, draft: true }, "typed", "Your own"));
    showTab("play");
    goToCell(0);
  });
}

/** A draft becomes a game once it has one solution, or if the player insists. */
function finish() {
  const draft = state.game;
  opening.run("Checking…", async (signal) => {
    const clues = `${draft.givens}`;
    const offer = { label: "Play it anyway", action: () => state.game === draft && playDraft() };
    const verdict = await api.check(puzzleOf(draft), signal).catch(api.unlessOutOfTime);
    if (clues !== `${draft.givens}`) notify("The clues changed while they were being checked.");
    else if (!verdict) notify("Time ran out before its solutions were counted.", { offer });
    else if (verdict.status === "unique") playDraft("It has exactly one solution.");
    else notify(verdict.detail, verdict.status === "multiple" ? { offer } : {});
  });
}

/** @param {HTMLInputElement} tick */
function setRules(tick) {
  const { game } = state;
  if (!game.draft || game.rules) return;
  const variant = variantOf(tick);
  // An earlier change of the tick may still be waiting for its layout.
  opening.cancel();
  withLayout({ ...game, variant }, () => {
    game.variant = variant;
    keepGame(game);
    emit("game");
  });
}

function update() {
  const { draft, variant, rules } = state.game;
  ticks[1].closest("label")?.toggleAttribute("hidden", Boolean(rules));
  for (const tick of ticks) tick.checked = draft && variant === "diagonal";
}

export function setUpDraft() {
  onClick("draft-start", start);
  onClick("draft-skip", () => typeClue(0));
  onClick("draft-done", finish);
  for (const tick of ticks) tick.addEventListener("change", () => setRules(tick));
  on("game", update);
}
