// Watching the engine search.

import { byId, capital, find, onClick, plural } from "../dom.js";
import { puzzleOf } from "../game/position.js";
import { Search } from "../game/search.js";
import { announce } from "../notice.js";
import { setOverlay } from "../stage.js";
import { noteHelp, on, state } from "../store.js";
import { Task } from "../task.js";

const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 125, 250, 500, 1000, 2000];
const SHORTEST_FRAME_MS = 50;
const OUTCOMES = { solved: "Solved", unsolvable: "No solution", unknown: "The search gave up" };
/** Learning would prune more than these say. */
const TOO_WEAK_TO_LEARN = ["none", "forward-checking"];

const task = new Task("game", "tab");
const [method, pruning, ordering] = ["method", "pruning", "ordering"].map((id) =>
  find(id, HTMLSelectElement),
);
const speed = find("speed", HTMLInputElement);

/** @type {Search | undefined} */
let search;
/** @type {AbortSignal | undefined} That of the run in progress. */
let running;

const isLocal = () => method.value === "min-conflicts";

function show() {
  for (const name of /** @type {const} */ (["backtracks", "nodes", "depth"])) {
    byId(name).textContent = (search?.[name] ?? 0).toLocaleString("en");
  }
  const outcome = search?.outcome && OUTCOMES[search.outcome];
  byId("event").textContent = outcome ?? capital(search?.sentence || "Ready when you are");
  if (search && outcome) {
    const work = isLocal() ? plural(search.nodes, "move") : plural(search.backtracks, "backtrack");
    announce(`${outcome}, after ${work}.`);
  }
  setOverlay("watch", search?.scene ?? blankScene());
}

/** The search starts from the givens alone. */
function blankScene() {
  const zeros = state.game.givens.map(() => 0);
  return { values: zeros, marks: zeros, editable: false };
}

/** The search in progress, or a new one if there is none. */
function ongoing() {
  if (!search || search.outcome) {
    const options = [method, pruning, ordering]
      .filter((menu) => !menu.disabled)
      .map((menu) => [menu.id, menu.value]);
    search = new Search(puzzleOf(state.game), Object.fromEntries(options));
    noteHelp("watch");
  }
  return search;
}

/** @param {AbortSignal | undefined} signal */
function setRunning(signal) {
  running = signal;
  byId("watch-run").ariaPressed = `${signal !== undefined}`;
}

/** @param {AbortSignal} signal */
async function run(signal) {
  const watched = ongoing();
  setRunning(signal);
  signal.addEventListener("abort", () => setRunning(undefined));
  try {
    while (!watched.outcome) {
      const rate = SPEEDS[speed.valueAsNumber];
      const count = Math.ceil((rate * SHORTEST_FRAME_MS) / 1000);
      await watched.advance(document.hidden ? 0 : count, signal);
      signal.throwIfAborted();
      show();
      if (!watched.outcome) await new Promise((wake) => setTimeout(wake, (1000 * count) / rate));
      signal.throwIfAborted();
    }
  } finally {
    if (running === signal) setRunning(undefined);
  }
}

/** Offers only the choices that the method follows. */
function fitToMethod() {
  for (const option of pruning.options) {
    option.disabled = method.value === "learning" && TOO_WEAK_TO_LEARN.includes(option.value);
  }
  if (pruning.selectedOptions[0].disabled) pruning.value = "ac-fc";
  ordering.disabled = isLocal();
  byId("nodes-name").textContent = isLocal() ? "Moves" : "Nodes";
}

function reset() {
  task.cancel();
  search = undefined;
  fitToMethod();
  show();
}

function showSpeed() {
  const text = `${SPEEDS[speed.valueAsNumber]} a second`;
  byId("speed-value").textContent = speed.ariaValueText = text;
}

export function setUpWatch() {
  onClick("watch-run", () => (running ? task.cancel() : task.run("", run)));
  onClick("watch-step", () =>
    task.run("", async (signal) => {
      await ongoing().advance(1, signal);
      show();
      if (search && !search.outcome) announce(search.sentence);
    }),
  );
  onClick("watch-end", () =>
    task.run("Searching to the end…", async (signal) => {
      await ongoing().finish(signal);
      show();
    }),
  );
  onClick("watch-reset", reset);
  for (const menu of [method, pruning, ordering]) menu.addEventListener("change", reset);
  speed.addEventListener("input", showSpeed);
  showSpeed();
  on("game", reset);
}
