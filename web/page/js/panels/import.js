// Importing a puzzle: pasted, from a file, or from a link.

import * as api from "../api.js";
import { button, byId, capital, find, html, isField, onClick, plural } from "../dom.js";
import { createGame, isBare } from "../game/game.js";
import { describeShape } from "../game/grid.js";
import { loadLayout } from "../game/layouts.js";
import { fromFragment, isSolversLink, loneLinkIn } from "../game/link.js";
import { fromApi, puzzleOf } from "../game/position.js";
import { notify, warn } from "../notice.js";
import { openGame, whileOpening } from "../open.js";
import { showTab, state } from "../store.js";
import { opening } from "../task.js";

/** @import { Origin, Position, PuzzleRecord } from "../types.js" */

/** The server's limit. It may hang up on a much larger file before it has said so. */
const MAX_BYTES = 2 ** 20;

const VERDICTS = {
  unique: "It has exactly one solution.",
  multiple: "It has more than one solution.",
  unsolvable: "It has no solution.",
  unknown: "Time ran out before its solutions were counted.",
};

const text = find("import-text", HTMLTextAreaElement);
const file = find("import-file", HTMLInputElement);
const diagonal = find("import-diagonal", HTMLInputElement);
const list = byId("record-list");

/**
 * A draft has only clues here, so one that has been played on elsewhere opens as a game.
 * @param {Position} position
 * @param {Origin} origin
 * @param {string} title
 */
function imported(position, origin, title) {
  const draft = position.draft && isBare(position);
  return createGame({ ...position, draft }, origin, position.setter?.title || title);
}

/**
 * @param {PuzzleRecord} record
 * @param {string} title
 * @param {AbortSignal} signal
 */
async function openRecord({ game, error, note }, title, signal) {
  if (!game) throw new api.Problem(`That puzzle cannot be read: ${error}`);
  const opened = imported(fromApi(game), "imported", title);
  await loadLayout(opened, signal);
  const news = [`Opened a ${describeShape(opened)} puzzle.`];
  if (opened.draft) {
    news.push("Its clues are still being typed.");
  } else {
    const verdict = await api.check(puzzleOf(opened), signal).catch(api.unlessOutOfTime);
    news.push(VERDICTS[verdict?.status ?? "unknown"]);
  }
  if (note) news.push(capital(note).replace(/\.?$/, "."));
  openGame(opened, news.join(" "));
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
    const clues = plural(game.givens.filter(Boolean).length, game.rules ? "digit" : "clue");
    choice.append(html("small", {}, ` ${describeShape(game)}, ${clues}`));
    return html("li", {}, choice);
  });
  list.replaceChildren(...items);
  byId("record-play").hidden = true;
}

/**
 * @param {Blob | string} source
 * @param {string} title
 * @param {AbortSignal} signal
 */
async function read(source, title, signal) {
  // Out of sight, the tick must not change the rules of a paste or a saved game.
  const isDiagonal = diagonal.checked && state.tab === "import";
  const { records, more } = await api.read(
    source,
    isDiagonal ? { variant: "diagonal" } : {},
    signal,
  );
  if (records.length > 1 && !records.some(({ game }) => game)) {
    throw new api.Problem(`No puzzle was found. Line ${records[0].line}: ${records[0].error}`);
  }
  byId("records").hidden = records.length < 2;
  if (records.length === 1) {
    await openRecord(records[0], title, signal);
    showTab("play");
    return;
  }
  const count = plural(records.filter(({ game }) => game).length, "puzzle");
  byId("records-title").textContent = more ? `The first ${count}` : count;
  listRecords(records, title);
  showTab("import");
  list.querySelector("button")?.focus();
  notify(`${count}. Pick one.`);
}

/** @param {File} chosen */
function importFile(chosen) {
  const { name, size, type } = chosen;
  /** @param {string} cause */
  const refuse = (cause) => {
    throw new api.Problem(`“${name}” ${cause}.`);
  };
  const advice = "which cannot be read here, so copy its puzzle in by hand under Import";
  opening.run("Reading…", async (signal) => {
    if (type.startsWith("image/")) refuse(`is a picture, ${advice}`);
    if (type === "application/pdf") refuse(`is a PDF, ${advice}`);
    if (size > MAX_BYTES) refuse("is over the limit of 1 MiB");
    // Left to `fetch`, this failure would look like the server's.
    const bytes = await chosen
      .arrayBuffer()
      .catch(() => refuse("is a folder, or cannot be opened"));
    await read(new Blob([bytes]), name, signal);
  });
}

/** @param {string} pasted */
function importText(pasted) {
  const fragment = loneLinkIn(pasted);
  if (fragment) openLink(fragment);
  else if (pasted.trim()) opening.run("Reading…", (signal) => read(pasted, "Pasted", signal));
  else notify("Type or paste a puzzle first.");
}

/** @param {DataTransfer | null} data */
function importTransfer(data) {
  const pasted = data?.getData("text/plain");
  const dropped = data?.files[0];
  // A spreadsheet's cells come with a picture of themselves, and a file may come with its address.
  const isAddress = pasted === dropped?.name || /^(file|https?):\S*\s*$/.test(pasted ?? "");
  if (dropped && (!pasted || isAddress)) importFile(dropped);
  else if (pasted) importText(pasted);
}

/**
 * @param {string} fragment
 * @param {AbortSignal} signal
 */
async function readLink(fragment, signal) {
  if (!isSolversLink(fragment)) return fromFragment(fragment);
  const [{ game, error }] = (await api.readLink(fragment, signal)).records;
  if (!game) throw new api.Problem(`That link cannot be opened. ${error}`);
  return fromApi(game);
}

/**
 * @param {string} fragment
 * @returns {Promise<boolean>} Whether it is worth trying again.
 */
export async function openLink(fragment) {
  let isPending = false;
  await whileOpening("Opening…", async (signal) => {
    try {
      const position = await readLink(fragment, signal);
      await loadLayout(position, signal);
      openGame(imported(position, "shared", "Shared"));
      showTab("play");
    } catch (error) {
      if (!(error instanceof api.Problem)) throw error;
      // The task would take its message down when a first visit's puzzle comes instead.
      warn(error.message);
      isPending = error instanceof api.Unreachable;
    }
  });
  return isPending;
}

export function setUpImport() {
  onClick("import-read", () => importText(text.value));
  onClick("import-open", () => file.click());
  file.addEventListener("change", () => {
    if (file.files?.[0]) importFile(file.files[0]);
    // Otherwise choosing the same file again would be no change.
    file.value = "";
  });
  onClick("record-play", () => showTab("play"));
  document.addEventListener("paste", (event) => {
    if (event.target !== text) importTransfer(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (isField(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    importTransfer(event.dataTransfer);
  });
}
