// Saving, printing and sharing.

import * as api from "../api.js";
import { byId, find, html, onClick } from "../dom.js";
import { sideOf } from "../game/grid.js";
import { fitsVersion1, toFragment } from "../game/link.js";
import { shownMarks } from "../game/moves.js";
import { asWritten, cluesOf } from "../game/position.js";
import { notify, warn } from "../notice.js";
import { on, state } from "../store.js";
import { Task } from "../task.js";

/** @import { ApiGame, Position } from "../types.js" */
/** @typedef {keyof typeof FORMATS} Ending */

const FORMATS = { json: "saved-json", bin: "bin", zst: "zst" };
const DOWNLOAD_GRACE_MS = 60_000;

const link = find("link", HTMLInputElement);
const loss = byId("loss");
const linking = new Task("game", "move");
/** Settles once the field holds the link. */
let linked = Promise.resolve();
let saveInstead = () => {};
let saveAnyway = () => {};

/** @param {string} id */
const isChecked = (id) => find(id, HTMLInputElement).checked;

/**
 * @param {Blob} blob
 * @param {string} ending
 */
function download(blob, ending) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: `sudoku.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
  notify(`Saved sudoku.${ending}.`);
}

/**
 * Each file has a task of its own, which no later move, game or file calls off.
 * @param {ApiGame} game
 * @param {Ending} ending
 * @param {boolean} lossy
 */
function save(game, ending, lossy = false) {
  if (loss.contains(document.activeElement)) byId(`save-${ending}`).focus();
  loss.hidden = true;
  new Task().run("Saving…", async (signal) => {
    try {
      const query = { format: FORMATS[ending], lossy: `${lossy}` };
      download(await api.convert(game, query, signal), ending);
    } catch (error) {
      if (!(error instanceof api.Problem) || error.status !== 409) throw error;
      askAboutLoss(game, ending, error.message);
    }
  });
}

/**
 * @param {ApiGame} game
 * @param {Ending} ending
 * @param {string} cause
 */
function askAboutLoss(game, ending, cause) {
  const effect = game.entries ? "Your digits, right or wrong, would come back as clues." : "";
  byId("loss-text").textContent = `${cause} ${effect} A .json file holds it all.`;
  saveInstead = () => save(game, "json");
  saveAnyway = () => save(game, ending, true);
  loss.hidden = false;
  if (state.tab === "save") byId("save-instead").focus();
  else warn(`sudoku.${ending} is not saved. ${cause}`);
}

/** The marks on paper are those on the board, or every candidate if the player has made none. */
function print() {
  const position = cluesOf(state.game);
  if (isChecked("print-progress")) position.entries = state.game.entries;
  position.marks = shownMarks({ ...position, marks: state.game.marks });
  position.corners = shownMarks(position, state.game.corners);
  const hasNotes = (/** @type {Position} */ { marks, corners }) =>
    [...marks, ...corners].some(Boolean);
  const query = {
    format: "pdf",
    paper: find("paper", HTMLSelectElement).value,
    candidates: `${isChecked("print-marks") && (!hasNotes(state.game) || hasNotes(position))}`,
    answers: `${isChecked("print-answers")}`,
    improper: "true",
  };
  new Task().run("Printing…", async (signal) =>
    download(await api.print(asWritten(position), query, signal), "pdf"),
  );
}

function updateLink() {
  const position = isChecked("link-progress") ? state.game : cluesOf(state.game);
  const show = (/** @type {string} */ fragment) =>
    (link.value = new URL(fragment, location.href).href);
  linking.cancel();
  link.value = "";
  if (fitsVersion1(position)) show(toFragment(position));
  else if (state.tab === "save") {
    linked = linking.run("", async (signal) => {
      const text = await (
        await api.convert(asWritten(position), { format: "link" }, signal)
      ).text();
      if (!signal.aborted) show(new URL(text).hash);
    });
  }
}

function update() {
  loss.hidden = true;
  updateLink();
  for (const id of ["save-bin", "save-zst"])
    find(id, HTMLButtonElement).disabled = sideOf(state.game) !== 9 || Boolean(state.game.rules);
}

async function copyLink() {
  if (!link.value) await linked;
  if (!link.value) return;
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    notify("Link copied.");
  } catch {
    // Browsers keep the clipboard from pages that are served over plain HTTP from another host.
    notify("The link is selected. Copy it with Ctrl+C.");
  }
}

export function setUpSave() {
  for (const ending of /** @type {Ending[]} */ (Object.keys(FORMATS))) {
    onClick(`save-${ending}`, () => save(structuredClone(asWritten(state.game)), ending));
  }
  onClick("save-instead", () => saveInstead());
  onClick("save-anyway", () => saveAnyway());
  onClick("print", print);
  onClick("copy-link", copyLink);
  byId("link-progress").addEventListener("change", update);
  on(["game", "move"], update);
  on("tab", updateLink);
}
