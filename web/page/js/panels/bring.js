// Bringing a puzzle: pasted, typed, from a file, or from a link.

import * as api from "../api.js";
import { button, byId, capital, find, html, isField, onClick, plural } from "../dom.js";
import { createGame } from "../game/game.js";
import { describeShape } from "../game/grid.js";
import { fromFragment, toFragment } from "../game/link.js";
import { emptyPosition, fromApi, puzzleOf, toApi } from "../game/position.js";
import { notify, warn } from "../notice.js";
import { openGame, playDraft } from "../open.js";
import { focusCell } from "../stage.js";
import { on, select, showTab, state } from "../store.js";
import { opening } from "../task.js";

/** @import { PuzzleRecord } from "../types.js" */

const VERDICTS = {
  unique: "It has exactly one solution.",
  multiple: "It has more than one solution.",
  unsolvable: "It has no solution.",
  unknown: "Time ran out before its solutions were counted.",
};

const text = find("bring-text", HTMLTextAreaElement);
const file = find("bring-file", HTMLInputElement);
const diagonal = find("bring-diagonal", HTMLInputElement);
const list = byId("record-list");

/**
 * @param {PuzzleRecord} record
 * @param {string} title
 * @param {AbortSignal} signal
 */
async function openRecord({ game, error, note }, title, signal) {
  if (!game) throw new api.Problem(`That puzzle cannot be read: ${error}`);
  const position = fromApi(game);
  const verdict = await api.check(toApi(position), signal).catch((error) => {
    if (error.status !== 408) throw error;
  });
  // Marks that lack a true digit are someone's partial notes, and not a full set.
  if (!verdict || verdict.wrong_candidates.length > 0) position.filled = false;
  const news = [
    `Read a ${describeShape(position)} puzzle.`,
    VERDICTS[verdict?.status ?? "unknown"],
  ];
  if (note) news.push(capital(note).replace(/\.?$/, "."));
  openGame(createGame(position, "imported", title), news.join(" "));
}

/**
 * @param {PuzzleRecord[]} records
 * @param {string} title
 */
function listRecords(records, title) {
  const items = records.map((record, index) => {
    const { game, line, error } = record;
    if (!game) return html("li", { class: "unreadable" }, `Line ${line}: ${error}`);
    const pick = () =>
      opening.run("Reading…", async (signal) => {
        await openRecord(record, `${title}, no. ${index + 1}`, signal);
        list.querySelector("[aria-current]")?.removeAttribute("aria-current");
        choice.ariaCurrent = "true";
        byId("record-play").hidden = false;
      });
    const choice = button(`Line ${line}`, pick, "row-button");
    const clues = plural(game.givens.filter(Boolean).length, "clue");
    choice.append(html("small", {}, ` ${describeShape(game)}, ${clues}`));
    return html("li", {}, choice);
  });
  list.replaceChildren(...items);
  byId("record-play").hidden = true;
}

/**
 * @param {Blob | string} source
 * @param {string} title
 */
function bring(source, title) {
  opening.run("Reading…", async (signal) => {
    const { records, more } = await api.read(
      source,
      diagonal.checked ? { variant: "diagonal" } : {},
      signal,
    );
    byId("records").hidden = records.length < 2;
    if (records.length === 1) {
      await openRecord(records[0], title, signal);
      showTab("play");
      return;
    }
    const count = `${more ? "The first " : ""}${records.length} records`;
    byId("records-title").textContent = count;
    listRecords(records, title);
    showTab("bring");
    list.querySelector("button")?.focus();
    notify(
      records.some(({ game }) => game) ? `${count}. Pick one.` : "None of those lines is a puzzle.",
    );
  });
}

/** @param {DataTransfer | null} data */
function bringTransfer(data) {
  const pasted = data?.getData("text/plain");
  if (data?.files[0] && !pasted) bring(data.files[0], data.files[0].name);
  else if (pasted) bringText(pasted, "Pasted");
}

/**
 * @param {string} source
 * @param {string} title
 */
function bringText(source, title) {
  const fragment = source.trim().match(/^\S*(#v=\d+&\S*)$/)?.[1];
  if (fragment) openLink(fragment);
  else if (source.trim()) bring(source, title);
  else notify("Type or paste a puzzle first.");
}

/**
 * @param {string} fragment
 * @returns {boolean} Whether it could be read.
 */
export function openLink(fragment) {
  try {
    const position = fromFragment(fragment);
    if (toFragment(position) !== toFragment(state.game))
      openGame(createGame(position, "imported", "Shared"));
    showTab("play");
    return true;
  } catch (error) {
    if (!(error instanceof api.Problem)) throw error;
    warn(error.message);
    return false;
  }
}

function startDraft() {
  const [height, width] = find("draft-size", HTMLSelectElement).value.split("x").map(Number);
  const blank = emptyPosition({
    box: [height, width],
    variant: diagonal.checked ? "diagonal" : "classic",
  });
  openGame(createGame({ ...blank, draft: true }, "typed", "Your own"));
  showTab("play");
  select(0);
  focusCell(0);
}

/** A draft stays open to correction until it has one solution, or the player insists. */
function finishDraft() {
  const draft = state.game;
  /** @param {string} news */
  const start = (news) => state.game === draft && playDraft(news);
  opening.run("Checking…", async (signal) => {
    const clues = `${draft.givens}`;
    const { status, detail } = await api.check(puzzleOf(draft), signal);
    if (clues !== `${draft.givens}`) return;
    if (status === "unique") start(VERDICTS.unique);
    else if (status === "unsolvable") notify(detail);
    else notify(detail, { offer: { label: "Play it anyway", action: () => start("") } });
  });
}

export function setUpBring() {
  onClick("bring-read", () => bringText(text.value, "Pasted"));
  onClick("bring-open", () => file.click());
  file.addEventListener("change", () => {
    if (file.files?.[0]) bring(file.files[0], file.files[0].name);
    // Otherwise choosing the same file again would be no change.
    file.value = "";
  });
  // Left ticked and out of sight, it would change the rules of the next paste or saved game.
  on("game", () => (diagonal.checked = false));
  onClick("record-play", () => showTab("play"));
  onClick("draft-start", startDraft);
  onClick("draft-done", finishDraft);
  document.addEventListener("paste", (event) => {
    if (event.target !== text) bringTransfer(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (isField(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    bringTransfer(event.dataTransfer);
  });
}
