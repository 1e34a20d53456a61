// The card of a drill: what to do, the verdict on each move, and help a little at a time.

import * as api from "../api.js";
import { lesson } from "../board/lesson.js";
import { byId, html, onClick } from "../dom.js";
import { judge } from "../game/drill.js";
import { createGame, play } from "../game/game.js";
import { loadLayout } from "../game/layouts.js";
import { followHint, rewrite } from "../game/moves.js";
import { fromApi } from "../game/position.js";
import { announce } from "../notice.js";
import { setOverlay } from "../stage.js";
import { fault, leaveDrill, makeMove, on, showTab, startDrill, state } from "../store.js";
import { opening } from "../task.js";
import { loadTechniques, summaryOf, titleOf } from "../techniques.js";

/** @import { Drill, Game, Position } from "../types.js" */

const PROMPTS = ["Where?", "Show me", "Apply"];
const HEADINGS = {
  partly: "Partly found",
  found: "Found",
  unrelated: "Not this technique",
  wrong: "Wrong",
};

const card = byId("drill-card");

/**
 * `given` counts the stages of help.
 * @type {{technique: string, drill: Drill, start: Position, game: Game, given: number} | undefined}
 */
let current;
/** @type {typeof state.mode | undefined} What the keys wrote before the drills. */
let ownMode;

/** @param {Drill} drill */
function instructions({ instances }) {
  const placing = instances.filter(({ deduction }) => deduction.value).length;
  const strike = "strike the marks that it rules out: with Pencil on, choose a cell and a digit";
  if (placing === instances.length) return "Find one, and enter the digit that it places.";
  return `Find one, and ${placing ? "enter the digit that it places, or " : ""}${strike}.`;
}

function show() {
  if (!current) return;
  const { technique, drill, start, game, given } = current;
  const { kind, sentence, instance, cells = [] } = judge(start, game, drill);
  const { deduction, nudge } = drill.instances[instance ?? 0];
  const found = kind === "found";
  const drawn = found ? instance !== undefined : given > 1;
  const pointed = !found && given === 1;
  const helped = found && (given > 0 || game.help.length > 0);
  const verdict = kind === "open" ? "" : `${HEADINGS[kind]}${helped ? ", with help" : ""}`;
  const sentences = [
    sentence || (kind === "open" && !drawn ? instructions(drill) : ""),
    pointed ? nudge.sentence : "",
  ];
  byId("drill-text").replaceChildren(
    html("h2", {}, titleOf(technique), " ", html("span", { class: `verdict ${kind}` }, verdict)),
    ...sentences.filter(Boolean).map((text) => html("p", { class: "sentence" }, text)),
    ...(drawn ? lesson(deduction) : [html("p", { class: "summary" }, summaryOf(technique))]),
  );
  card.scrollTop = 0;
  byId("drill-help").textContent = PROMPTS[given];
  byId("drill-help").ariaDisabled = `${found}`;
  byId("drill-another").classList.toggle("primary", found);
  fault(cells);
  setOverlay("play", drawn ? { deduction } : pointed ? { look: nudge.houses } : {});
}

/** Gives away more of the instance that the player has begun, and at the last applies it. */
export function helpWithDrill() {
  if (!current) return;
  const { drill, start, game } = current;
  const { kind, instance = 0 } = judge(start, game, drill);
  if (kind === "found") return;
  if (current.given < PROMPTS.length - 1) {
    current.given += 1;
    show();
  } else {
    const answer = createGame(start, "drill", "");
    play(answer, followHint(start, drill.instances[instance].deduction));
    makeMove(rewrite(game, answer.entries, answer.marks, true));
  }
}

/**
 * @param {string} technique
 * @param {Record<string, string>} query
 */
export function openDrill(technique, query = {}) {
  opening.run("Setting up a drill…", async (signal) => {
    await loadTechniques(signal);
    const drill = await api.drill({ technique, ...query }, signal);
    const start = fromApi(drill.game);
    await loadLayout(start, signal);
    const game = createGame(start, "drill", `Practice: ${titleOf(technique)}`);
    current = { technique, drill, start, game, given: 0 };
    ownMode ??= state.mode;
    state.mode = drill.instances[0].deduction.value ? "digits" : "marks";
    showTab("play");
    startDrill(game);
    // A live region is not heard as it comes into view.
    announce(byId("drill-text").innerText);
  });
}

function followGame() {
  card.hidden = current?.game !== state.game;
  if (!card.hidden) return show();
  current = undefined;
  state.mode = ownMode ?? state.mode;
  ownMode = undefined;
  setOverlay("play");
}

export function setUpDrill() {
  onClick("drill-help", helpWithDrill);
  onClick("drill-another", () => {
    if (current) openDrill(current.technique, { seed: `${current.drill.seed + 1}` });
  });
  onClick("drill-close", leaveDrill);
  on("game", followGame);
  on("move", show);
}
