// The list of the player's games.

import { Problem } from "../api.js";
import { drawFigures } from "../board/figures.js";
import { button, byId, html, picture, svg } from "../dom.js";
import { isFinished, isRevealed } from "../game/game.js";
import { placeOf, sideOf } from "../game/grid.js";
import { hasLayout, layoutOf, loadLayout } from "../game/layouts.js";
import { digitsOf } from "../game/position.js";
import { describeProgress } from "../progress.js";
import { announce } from "../notice.js";
import { describeGame, resumeGame, withLayout } from "../open.js";
import { keepGame, library, on, removeGame, state } from "../store.js";

/** @import { Game } from "../types.js" */

const FIRST_ROWS = 5;
const MORE_ROWS = 50;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** How many rows each list may show. */
const limits = { unfinished: FIRST_ROWS, finished: FIRST_ROWS };

/** @type {Set<Game>} A removed game keeps its row, so that no other slides under a second tap. */
const removed = new Set();

/** @type {WeakSet<Game>} Those whose layout has been asked for. */
const asked = new WeakSet();
/** One request at a time, so that a long list does not crowd out the game on the board. */
let requests = Promise.resolve();

/** @param {Game} game */
function askForLayout(game) {
  if (hasLayout(game) || asked.has(game)) return;
  asked.add(game);
  requests = requests.then(() =>
    loadLayout(game, new AbortController().signal).then(show, (error) => {
      // The picture can do without it, and opening the game asks again.
      if (!(error instanceof Problem)) throw error;
    }),
  );
}

/**
 * The grid in small, with a dot for each digit.
 * @param {Game} game
 */
function thumbnail(game) {
  const [size, { walls, under, over }] = [sideOf(game) * 100, layoutOf(game)];
  const dots = (/** @type {number[]} */ digits) =>
    digits.flatMap((digit, cell) => {
      const [row, column] = placeOf(game, cell);
      return digit ? `M${column * 100 + 50} ${row * 100 + 50}h0` : [];
    });
  const boxes = [`M0 0H${size}V${size}H0Z`, ...walls.map(([from, to]) => `M${from}L${to}`)];
  const layers = Object.entries({ boxes, clues: dots(game.givens), entries: dots(game.entries) });
  const paths = layers.map(([name, parts]) => svg("path", { class: name, d: parts.join("") }));
  const figures = drawFigures([...under, ...over].filter(({ path }) => path));
  return picture(`0 0 ${size} ${size}`, "thumbnail", ...figures, ...paths);
}

/** @param {Game} game */
function toggleRemoved(game) {
  if (removed.has(game)) {
    keepGame(game);
  } else {
    removed.add(game);
    removeGame(game);
  }
  announce(`${describeGame(game)} is ${removed.has(game) ? "removed" : "back"}.`);
}

/** @param {Game} game */
function row(game) {
  const [name, gone, current] = [describeGame(game), removed.has(game), game === state.game];
  const progress = gone ? "Removed" : describeProgress(game);
  const date = current ? "On the board" : DATE.format(game.played);
  const open = button("", () => withLayout(game, () => resumeGame(game)), "row-button");
  const words = [
    html("span", {}, name),
    html("small", {}, ` ${progress} `),
    html("small", {}, date),
  ];
  open.append(thumbnail(game), html("span", { class: "words" }, ...words));
  open.id = `open-${game.id}`;
  open.disabled = gone;
  if (current) open.ariaCurrent = "true";
  const label = gone ? "Restore" : "Remove";
  const toggle = button(label, () => toggleRemoved(game), "button quiet");
  toggle.id = `remove-${game.id}`;
  toggle.ariaLabel = `${label} ${name}`;
  return html("li", {}, open, toggle);
}

/**
 * @param {keyof typeof limits} name
 * @param {Game[]} games
 */
function showList(name, games) {
  const hidden = games.length - limits[name];
  const rows = games.slice(0, limits[name]).map(row);
  if (hidden > 0) {
    const showMore = () => {
      limits[name] += MORE_ROWS;
      show();
      byId(`open-${games[rows.length - 1].id}`).focus();
    };
    const more = button(`Show ${Math.min(hidden, MORE_ROWS)} more`, showMore, "button quiet");
    rows.push(html("li", {}, more));
  }
  games.slice(0, limits[name]).forEach(askForLayout);
  byId(name).hidden = games.length === 0;
  byId(`${name}-count`).textContent = `${games.filter((game) => !removed.has(game)).length}`;
  byId(`${name}-list`).replaceChildren(...rows);
}

function show() {
  const focused = byId("games").querySelector(":focus")?.id;
  // A move puts back a removed game that is still on the board.
  for (const game of removed) if (library.has(game)) removed.delete(game);
  const games = [...library.games, ...removed].sort(
    (a, b) => b.played - a.played || a.id.localeCompare(b.id),
  );
  // Only their peers tell whether these are finished.
  games.filter((game) => !game.rules && digitsOf(game).every(Boolean)).forEach(askForLayout);
  // A game whose solution was only shown is still the player's to finish.
  const finished = new Set(games.filter((game) => isFinished(game) && !isRevealed(game)));
  showList(
    "unfinished",
    games.filter((game) => !finished.has(game)),
  );
  showList("finished", [...finished]);
  byId("games").hidden = games.length === 0;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export const setUpGames = () => on(["game", "games"], show);
