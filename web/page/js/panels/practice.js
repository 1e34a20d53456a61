// Practising a technique: a new puzzle, wound on to the step that needs it.

import * as api from "../api.js";
import { byId, find, html, onClick } from "../dom.js";
import { createGame } from "../game/game.js";
import { fromApi, toApi } from "../game/position.js";
import { replay } from "../game/replay.js";

import { on, startDrill, state } from "../store.js";
import { Task, opening } from "../task.js";
import { humanise, loadTechniques, summaryOf, titleOf } from "../techniques.js";
import { offerHint } from "./hint.js";

const FIRST_CHOICE = "naked_pair";

const menu = find("technique", HTMLSelectElement);
const listing = new Task();

function describeChoice() {
  byId("technique-summary").textContent = summaryOf(menu.value);
}

/** @param {AbortSignal} signal */
async function listTechniques(signal) {
  const techniques = (await loadTechniques(signal)).filter(
    (each) => each.default && each.name !== "guess",
  );
  const groups = [...new Set(techniques.map(({ group }) => group))].map((group) => {
    const options = techniques
      .filter((each) => each.group === group)
      .map(({ name, title }) => html("option", { value: name }, title));
    return html("optgroup", { label: humanise(group) }, ...options);
  });
  menu.replaceChildren(...groups);
  menu.value = FIRST_CHOICE;
  describeChoice();
}

/** @param {AbortSignal} signal */
async function practise(signal) {
  if (menu.length === 0) await listTechniques(signal);
  const name = menu.value;
  const variant = name.endsWith("_diagonal") ? "diagonal" : "classic";
  const { game } = await api.newGame({ size: "3", variant, needs: name }, signal).catch((error) => {
    if (error.status !== 408) throw error;
    throw new api.Problem("That technique is rare, and no puzzle that needs it turned up in time.");
  });
  const start = fromApi(game);
  const explanation = await api.explain(toApi(start), {}, signal);
  const at =
    explanation.status === "mistake"
      ? -1
      : explanation.steps.findIndex(({ deductions }) => deductions[0].type === name);
  if (explanation.status === "mistake" || at < 0) {
    throw new api.Problem("The solver found a way round that technique this time. Try again.");
  }
  const position = replay(start, explanation)[at];
  const hint = await api.hint(toApi(position), signal);
  startDrill(createGame(position, "drill", `Practice: ${titleOf(name)}`));
  if (hint.status === "hint") offerHint(hint, ["technique", "where", "pattern"]);
}

export function setUpPractice() {
  menu.addEventListener("change", describeChoice);
  onClick("practise", () => opening.run("Looking for a puzzle that needs it…", practise));
  on("tab", () => {
    if (state.tab === "learn" && menu.length === 0) listing.run("", listTechniques);
  });
}
