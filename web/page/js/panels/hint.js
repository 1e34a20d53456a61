// A hint, given away a little at a time.

import * as api from "../api.js";
import { lesson } from "../board/lesson.js";
import { byId, html, onClick } from "../dom.js";
import { cellAt, maskOf } from "../game/grid.js";
import { createGame, play } from "../game/game.js";
import { followHint, hasNotes } from "../game/moves.js";
import { toApi } from "../game/position.js";
import { announce, notify } from "../notice.js";
import { setOverlay } from "../stage.js";
import { fault, makeMove, noteHelp, on, showTab, state } from "../store.js";
import { Task } from "../task.js";
import { isSingle, loadTechniques, summaryOf, titleOf } from "../techniques.js";
import { helpWithDrill } from "./drill.js";

/** @import { Game, Hint, Mistake, Position } from "../types.js" */

const PROMPTS = ["Which technique?", "Show me"];

const task = new Task("game", "move");
const card = byId("hint-card");

/** @type {{hint: Hint, given: number} | undefined} `given` counts the prompts answered. */
let current;

/**
 * Notes cannot record what a hint has struck, so the candidates that it left are kept here.
 * @type {WeakMap<Game, Position>}
 */
const followed = new WeakMap();

/**
 * The position that the next hint goes on from.
 * @param {Game} game
 */
function knownOf(game) {
  const last = followed.get(game);
  const stands = last?.entries.every((digit, cell) => !digit || digit === game.entries[cell]);
  return last && stands && !game.filled ? { ...last, entries: game.entries } : game;
}

/** @param {Hint} hint */
function follow({ candidates, deductions: [deduction] }) {
  const { game } = state;
  if (hasNotes(game) && !deduction.value) {
    const known = createGame({ ...game, marks: candidates.map(maskOf), filled: true }, "blank", "");
    play(known, followHint(known, deduction));
    followed.set(game, known);
  }
  closeHint();
  if (makeMove(followHint(game, deduction))) announce("Hint applied.");
  else notify("None of those candidates is in your notes. The next hint goes on without them.");
}

function show() {
  if (!current) return;
  const { hint, given } = current;
  const { deductions, nudge } = hint;
  const [deduction] = deductions;
  const whole = given === PROMPTS.length;
  byId("hint-text").replaceChildren(
    html("h2", {}, given ? titleOf(deduction.type) : "A nudge"),
    ...(given ? [html("p", { class: "summary" }, summaryOf(deduction.type))] : []),
    ...(whole ? lesson(deduction) : [html("p", { class: "sentence" }, nudge.sentence)]),
  );
  const fills = !deduction.value && !state.game.filled && !hasNotes(state.game);
  byId("hint-next").textContent = PROMPTS[given] ?? (fills ? "Fill marks and apply" : "Apply");
  card.classList.add("open");
  // A single needs no candidates, and they would give away every other single.
  const marks = isSingle(deduction.type) ? {} : { marks: hint.candidates.map(maskOf) };
  setOverlay("play", whole ? { deduction, ...marks } : { look: nudge.houses });
}

/** @param {Hint} hint */
function offerHint(hint) {
  current = { hint, given: 0 };
  show();
}

export function closeHint() {
  if (!current) return;
  current = undefined;
  card.classList.remove("open");
  byId("hint-text").replaceChildren();
  setOverlay("play");
}

/** @param {Mistake} mistake */
export function showMistake({ position, sentence }) {
  fault([cellAt(state.game, position)]);
  notify(sentence);
}

/** Fetches a hint, gives away more of it, or at the last applies it. */
export function advanceHint() {
  showTab("play");
  if (state.game.origin === "drill") {
    helpWithDrill();
  } else if (current && current.given < PROMPTS.length) {
    current.given += 1;
    show();
  } else if (current) {
    follow(current.hint);
  } else {
    task.run("Looking for a hint…", async (signal) => {
      await loadTechniques(signal);
      const answer = await api.hint(toApi(knownOf(state.game)), signal);
      if (answer.status !== "stuck") noteHelp("hint");
      if (answer.status === "hint") offerHint(answer);
      else if (answer.status === "mistake") showMistake(answer.mistake);
      else if (answer.status === "solved") notify("The puzzle is solved.");
      else notify("None of the solver’s techniques applies here.");
    });
  }
}

export function setUpHint() {
  onClick("hint", advanceHint);
  onClick("hint-next", advanceHint);
  onClick("hint-close", closeHint);
  on(["game", "move"], closeHint);
  on("tab", () => task.cancel());
}
