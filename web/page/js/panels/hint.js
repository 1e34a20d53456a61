// A hint, given away a little at a time.

import * as api from "../api.js";
import { lesson } from "../board/lesson.js";
import { byId, html, onClick } from "../dom.js";
import { cellAt, maskOf } from "../game/grid.js";
import { followHint } from "../game/moves.js";
import { toApi } from "../game/position.js";
import { announce, notify } from "../notice.js";
import { setOverlay } from "../stage.js";
import { fault, makeMove, noteHelp, on, showTab, state } from "../store.js";
import { Task } from "../task.js";
import { loadTechniques, summaryOf, titleOf } from "../techniques.js";

/** @import { Hint, Mistake } from "../types.js" */
/** @typedef {"where" | "technique" | "pattern"} Part */

/** @type {Record<Part, string>} */
const PROMPTS = { where: "Where?", technique: "Which technique?", pattern: "Show me" };

const task = new Task("game", "move");
const card = byId("hint-card");

/** @type {{hint: Hint, parts: Part[], given: number} | undefined} */
let current;

function show() {
  if (!current) return;
  const { hint, parts, given } = current;
  const { deductions, nudge } = hint;
  const [deduction] = deductions;
  const known = parts.slice(0, given);
  const whole = known.includes("pattern");
  const words = [html("h2", {}, known.includes("technique") ? titleOf(deduction.type) : "A nudge")];
  if (known.includes("technique"))
    words.push(html("p", { class: "summary" }, summaryOf(deduction.type)));
  const look = known.includes("where")
    ? nudge.sentence
    : "There is one on the board now. Can you find it?";
  byId("hint-text").replaceChildren(
    ...words,
    ...(whole ? lesson(deduction) : [html("p", { class: "sentence" }, look)]),
  );
  const apply = deduction.value || state.game.filled ? "Apply" : "Fill marks and apply";
  byId("hint-next").textContent = whole ? apply : PROMPTS[parts[given]];
  card.classList.add("open");
  if (whole) setOverlay("play", { deduction, marks: hint.candidates.map(maskOf) });
  else setOverlay("play", known.includes("where") ? { look: nudge.houses } : {});
}

/**
 * @param {Hint} hint
 * @param {Part[]} parts The order in which to give it away.
 */
export function offerHint(hint, parts = ["where", "technique", "pattern"]) {
  current = { hint, parts, given: 1 };
  const wasHidden = state.tab !== "play";
  showTab("play");
  show();
  // A live region is not heard as it comes into view.
  if (wasHidden) announce(byId("hint-text").innerText);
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
  if (current && current.given < current.parts.length) {
    current.given += 1;
    show();
  } else if (current) {
    makeMove(followHint(state.game, current.hint));
    announce("Hint applied.");
  } else {
    task.run("Looking for a hint…", async (signal) => {
      await loadTechniques(signal);
      const answer = await api.hint(toApi(state.game), signal);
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
