// Keeps this tab in step with the games in the browser's storage, and says when that fails.

import { button, byId, html, plural } from "./dom.js";
import { isFinished, isUntouched } from "./game/game.js";
import { isGamesKey } from "./game/library.js";
import { keyOf } from "./game/layouts.js";
import { VERSION, parse } from "./game/stored.js";
import { ask } from "./notice.js";
import { withLayout } from "./open.js";
import { emit, leaveDrill, library, on, showMove, showTab, state, switchGame } from "./store.js";

const CURRENT = "csp.sudoku.current";
/** A tab comes back to its own game, and a new tab to the one that was opened last. */
const PLACES = /** @type {const} */ (["sessionStorage", "localStorage"]);

const banner = byId("storage-banner");

function rememberCurrent() {
  if (!library.has(state.game)) return;
  try {
    for (const place of PLACES) window[place].setItem(CURRENT, state.game.id);
  } catch {
    // The latest game will do instead.
  }
}

function recallCurrent() {
  const { games } = library;
  try {
    const ids = PLACES.map((place) => window[place].getItem(CURRENT));
    return ids.flatMap((id) => games.filter((game) => game.id === id))[0] ?? games.at(0);
  } catch {
    return games.at(0);
  }
}

/** If the game on the board stands where it did, a hint or a lesson on show stays. */
function catchUp() {
  const board = () =>
    `${[state.game.givens, state.game.entries, state.game.marks, state.game.corners, state.game.filled, isFinished(state.game)]}`;
  const [before, rules] = [board(), keyOf(state.game)];
  library.refresh();
  if (keyOf(state.game) !== rules) withLayout(state.game, () => emit("game"));
  else if (board() !== before) showMove();
  emit("games");
}

async function removeUnreadable() {
  const question = "Remove for good what cannot be opened? Your other games stay.";
  if (!(await ask(question, "Remove it", "Keep it"))) return;
  library.removeUnreadable();
  emit("games");
}

/** @typedef {{summary: string, advice: string, label: string, action: () => void}} Trouble */

/** @returns {Trouble[]} */
function troubles() {
  const { unsaved, unreadable } = library;
  const newer = [...unreadable.values()].some((text) => parse(text)?.version > VERSION);
  const full = {
    summary: `This browser is not keeping ${unsaved.length > 1 ? plural(unsaved.length, "game") : "your game"}.`,
    advice:
      "Its storage is full or switched off, so the latest moves last only while this tab is open. " +
      "Remove some games under My games to make room, or save a file.",
    label: "Go to Save",
    action: () => {
      leaveDrill();
      showTab("save");
    },
  };
  const unread = {
    summary: `Some stored games ${newer ? "need a newer csp" : "are damaged"}.`,
    advice: "They cannot be opened here, and are left as they are. Your other games are safe.",
    label: "Remove them…",
    action: removeUnreadable,
  };
  return [...(unsaved.length > 0 ? [full] : []), ...(unreadable.size > 0 ? [unread] : [])];
}

function showTroubles() {
  const all = troubles();
  const summaries = all.map(({ summary }) => summary).join();
  if (banner.dataset.shown === summaries) return;
  banner.dataset.shown = summaries;
  banner.replaceChildren(
    ...all.map(({ summary, advice, label, action }) =>
      html(
        "details",
        {},
        html("summary", {}, summary),
        html("p", {}, advice),
        button(label, action),
      ),
    ),
  );
}

/**
 * Restores the stored games, and from then on follows other tabs.
 */
export async function keepGames() {
  on(["game", "games"], showTroubles);
  on(["game", "move"], rememberCurrent);
  addEventListener("storage", ({ key }) => (key === null || isGamesKey(key)) && catchUp());
  // A page that is frozen, or kept for the Back button, may miss that event.
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("beforeunload", (event) => {
    if (!library.unsaved.every(isUntouched)) event.preventDefault();
  });
  catchUp();
  const current = recallCurrent();
  if (current) await withLayout(current, () => switchGame(current));
}
