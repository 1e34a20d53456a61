// Saving, printing and sharing.

import * as api from "../api.js";
import { byId, capital, find, html, onClick } from "../dom.js";
import { sideOf } from "../game/grid.js";
import { toFragment } from "../game/link.js";
import { asWritten, emptyPosition } from "../game/position.js";
import { notify } from "../notice.js";
import { on, state } from "../store.js";
import { Task } from "../task.js";

const FORMATS = { json: "saved-json", bin: "bin", zst: "zst" };
const DOWNLOAD_GRACE_MS = 60_000;

const task = new Task("game", "move");
const link = find("link", HTMLInputElement);
const loss = byId("loss");
let saveAnyway = () => {};

/** @param {string} id */
const isChecked = (id) => find(id, HTMLInputElement).checked;

/** @param {boolean} withProgress */
function position(withProgress = true) {
  const { game } = state;
  return withProgress ? game : { ...emptyPosition(game), givens: game.givens };
}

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
 * @param {string} ending
 * @param {string} format
 * @param {boolean} lossy
 */
function save(ending, format, lossy) {
  loss.hidden = true;
  task.run("Saving…", async (signal) => {
    try {
      download(
        await api.convert(asWritten(position()), { format, lossy: `${lossy}` }, signal),
        ending,
      );
    } catch (error) {
      if (!(error instanceof api.Problem) || error.status !== 409) throw error;
      byId("loss-text").textContent = capital(error.message).replace(/\.?$/, ".");
      loss.hidden = false;
      byId("save-anyway").focus();
      saveAnyway = () => {
        byId(`save-${ending}`).focus();
        save(ending, format, true);
      };
    }
  });
}

function print() {
  const query = {
    format: "pdf",
    paper: find("paper", HTMLSelectElement).value,
    candidates: `${isChecked("print-marks")}`,
    answers: `${isChecked("print-answers")}`,
  };
  const game = asWritten(position(isChecked("print-progress")));
  task.run("Printing…", async (signal) => download(await api.print(game, query, signal), "pdf"));
}

function update() {
  loss.hidden = true;
  link.value = new URL(toFragment(position(isChecked("link-progress"))), location.href).href;
  for (const id of ["save-bin", "save-zst"])
    find(id, HTMLButtonElement).disabled = sideOf(state.game) !== 9;
}

async function copyLink() {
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
  for (const [ending, format] of Object.entries(FORMATS)) {
    onClick(`save-${ending}`, () => save(ending, format, false));
  }
  onClick("save-anyway", () => saveAnyway());
  onClick("print", print);
  onClick("copy-link", copyLink);
  byId("link-progress").addEventListener("change", update);
  on(["game", "move"], update);
}
