// The whole explanation, played forward and back.

import * as api from "../api.js";
import { lesson } from "../board/lesson.js";
import { button, byId, find, html, isField, onClick, plural, setAvailable } from "../dom.js";
import { isFinished } from "../game/game.js";
import { nameOf, symbolOf } from "../game/grid.js";
import { rewrite } from "../game/moves.js";
import { cluesOf, toApi } from "../game/position.js";
import { replay } from "../game/replay.js";
import { announce, notify } from "../notice.js";
import { setOverlay } from "../stage.js";
import { makeMove, noteHelp, on, showTab, state } from "../store.js";
import { Task } from "../task.js";
import { loadTechniques, summaryOf, titleOf } from "../techniques.js";
import { showMistake } from "./hint.js";

/** @import { Deduction, Explanation, Position } from "../types.js" */

const PLACEMENT_MS = 1500;
const ELIMINATION_MS = 4000;

const task = new Task("game", "move");
const slider = find("step-slider", HTMLInputElement);
const list = byId("step-list");

/** @type {{explanation: Explanation, positions: Position[], at: number} | undefined} */
let current;
let timeout = 0;

/** @param {Deduction} deduction */
function outcome({ position, value, eliminations = [] }) {
  if (position && value) return `${nameOf(position)} is ${symbolOf(value)}`;
  return `strikes ${plural(eliminations.flatMap(([, digits]) => digits).length, "mark")}`;
}

/** @param {number} step */
function show(step) {
  if (!current) return;
  const { steps, status } = current.explanation;
  const at = (current.at = Math.max(0, Math.min(step, steps.length)));
  const deduction = steps.at(at)?.deductions[0];
  const { entries, marks } = current.positions[at];
  setOverlay("learn", { values: entries, marks, deduction, editable: false });

  const ending = status === "solved" ? "Solved" : "Out of time";
  const count = deduction
    ? `Step ${at + 1} of ${steps.length}`
    : `After ${plural(steps.length, "step")}`;
  byId("step-text").replaceChildren(
    html("h2", {}, deduction ? titleOf(deduction.type) : ending, html("small", {}, ` ${count}`)),
    ...(deduction
      ? [html("p", { class: "summary" }, summaryOf(deduction.type)), ...lesson(deduction)]
      : []),
  );
  slider.value = `${at}`;
  slider.ariaValueText = count;
  for (const id of ["step-first", "step-back"]) setAvailable(id, at > 0);
  for (const id of ["step-next", "step-last"]) setAvailable(id, at < steps.length);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.children[at];
  item?.firstElementChild?.setAttribute("aria-current", "step");
  // scrollIntoView would also scroll the page, and take the board out of sight on a phone.
  if (item instanceof HTMLElement)
    list.scrollTop = item.offsetTop - list.clientHeight / 2 + item.offsetHeight / 2;
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearTimeout(timeout);
  timeout = 0;
  const step = current?.explanation.steps.at(current.at);
  if (playing && current && step) {
    const next = current.at + 1;
    const advance = () => {
      show(next);
      setPlaying(true);
    };
    timeout = setTimeout(advance, step.deductions[0].value ? PLACEMENT_MS : ELIMINATION_MS);
  }
  byId("step-play").ariaPressed = `${timeout !== 0}`;
}

/** @param {number} step */
function goTo(step) {
  setPlaying(false);
  show(step);
}

/** @param {number} steps */
const skip = (steps) => goTo((current?.at ?? 0) + steps);

function close() {
  const hadFocus = byId("player").contains(document.activeElement);
  current = undefined;
  setPlaying(false);
  byId("player").hidden = true;
  byId("learn-menu").hidden = false;
  if (hadFocus) byId("explain-start").focus();
  setOverlay("learn");
}

/** @param {Position} start */
function explain(start) {
  task.run("Working through the puzzle…", async (signal) => {
    await loadTechniques(signal);
    const explanation = await api.explain(toApi(start), {}, signal);
    noteHelp("explanation");
    if (explanation.status === "mistake") return showMistake(explanation.mistake);
    current = { explanation, positions: replay(start, explanation), at: 0 };
    const items = explanation.steps.map(({ deductions: [deduction] }, index) => {
      const jump = button(titleOf(deduction.type), () => goTo(index), "row-button");
      jump.append(html("small", {}, ` ${outcome(deduction)}`));
      return html("li", { class: deduction.value ? "" : "notable" }, jump);
    });
    list.replaceChildren(...items);
    slider.max = `${items.length}`;
    byId("play-on").hidden = isFinished(state.game);
    byId("player").hidden = false;
    byId("learn-menu").hidden = true;
    show(0);
    byId("step-next").focus({ preventScroll: true });
    // A live region is not heard as it comes into view.
    announce(byId("step-text").innerText);
  });
}

function playOn() {
  if (!current) return;
  const { entries, marks } = current.positions[current.at];
  showTab("play");
  if (makeMove(rewrite(state.game, entries, marks, true)) && !isFinished(state.game))
    notify("Over to you. Undo brings back your own position.");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!current || state.tab !== "learn" || event.defaultPrevented || isField(event.target)) return;
  if (event.ctrlKey || event.metaKey || (event.altKey && event.key.startsWith("Arrow"))) return;
  const steps = { ArrowLeft: -1, "[": -1, ArrowRight: 1, "]": 1, Home: -Infinity, End: Infinity }[
    event.key
  ];
  if (steps === undefined) return;
  event.preventDefault();
  skip(steps);
}

export function setUpExplain() {
  onClick("explain-start", () => explain(cluesOf(state.game)));
  onClick("explain-here", () => explain(state.game));
  onClick("step-first", () => goTo(0));
  onClick("step-back", () => skip(-1));
  onClick("step-next", () => skip(1));
  onClick("step-last", () => goTo(Infinity));
  onClick("step-play", () => {
    if (current?.at === current?.explanation.steps.length) show(0);
    setPlaying(timeout === 0);
  });
  onClick("play-on", playOn);
  onClick("player-close", close);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  document.addEventListener("keydown", onKey);
  on(["game", "move"], close);
  on("tab", () => setPlaying(false));
}
