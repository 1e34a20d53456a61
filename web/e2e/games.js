// Games and their storage, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createGame, findGame, isFinished, play, redo, undo } from "../page/js/game/game.js";
import { bit, range, sideOf } from "../page/js/game/grid.js";
import { peersOf } from "../page/js/game/layouts.js";
import { Library } from "../page/js/game/library.js";
import * as moves from "../page/js/game/moves.js";
import { emptyPosition } from "../page/js/game/position.js";
import { describeProgress } from "../page/js/progress.js";
import "./harness.js";
import { HARD, SMALL, SMALL_SOLUTION } from "./visitor.js";

const V1 = "csp.sudoku.games";

/** A `localStorage` that holds so many characters. */
class Store {
  #room;
  constructor(room = Infinity) {
    this.#room = room;
  }
  resize(room) {
    this.#room = room;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    const size = Object.entries({ ...this, [key]: text })
      .flat()
      .join("").length;
    if (size > this.#room) throw new Error("The quota has been exceeded.");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

function visit(store) {
  const library = new Library(() => store);
  library.refresh();
  return library;
}

/** Gives whole numbers below a bound. */
const seeded = (seed) => (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;

const digitsIn = (line) => [...line].map((symbol) => Number(symbol) || 0);

function gameOf(line) {
  const box = line.length === 16 ? [2, 2] : [3, 3];
  const position = { ...emptyPosition({ box, variant: "classic" }), givens: digitsIn(line) };
  return createGame(position, "new", "Easy");
}

function randomGame(random) {
  const box = [
    [2, 2],
    [2, 3],
    [3, 3],
    [4, 4],
  ][random(4)];
  const start = emptyPosition({ box, variant: ["classic", "diagonal"][random(2)] });
  const side = sideOf(start);
  start.givens = start.givens.map(() => (random(3) ? 0 : 1 + random(side)));
  start.draft = random(5) === 0;
  const game = createGame(start, ["new", "imported", "typed"][random(3)], `"<${random(1e6)}>" ×`);
  for (let left = random(30); left > 0; left--) {
    const [cell, kind] = [random(side * side), random(game.draft ? 6 : 10)];
    if (kind === 0) undo(game);
    else if (kind === 1) redo(game);
    else if (game.givens[cell] && !game.draft) continue;
    else if (kind < 6) play(game, moves.enter(game, cell, random(side + 1)));
    else if (kind < 9)
      play(
        game,
        moves.changeNotes(game, kind < 8 ? "marks" : "corners", [cell], () => random(2 ** side)),
      );
    else play(game, game.filled ? moves.clearMarks(game) : moves.fillMarks(game));
  }
  const help = ["hint", "check", "solve"].filter(() => random(2));
  return Object.assign(game, { elapsed: random(1e7), played: random(2e9), help });
}

/** The game as version 1 stored it. */
function asV1({ box, variant, givens, entries, marks, filled, draft, ...game }, origin) {
  const { title, elapsed, past, future } = game;
  const digits = draft ? { givens: entries, entries: givens } : { givens, entries };
  origin = draft ? "draft" : origin;
  return { box, variant, ...digits, marks, filled, title, origin, elapsed, past, future };
}

test("random games come back from storage exactly, past any that is damaged", () => {
  const [random, store] = [seeded(1), new Store()];
  const library = visit(store);
  for (let left = 150; left > 0; left--) library.keep(randomGame(random));
  assert.equal(library.games.length, 150);
  assert.deepEqual(visit(store).games, library.games);

  const [latest, ...others] = library.games;
  const key = `csp.sudoku.game.${latest.id}`;
  const text = store[key];
  for (const damaged of [
    text.slice(0, 99),
    "null",
    "",
    text.replace('"version":2', '"version":3'),
  ]) {
    store[key] = damaged;
    const later = visit(store);
    assert.deepEqual(later.games, others);
    assert.deepEqual([...later.unreadable], [[key, damaged]]);
    assert.equal(store[key], damaged);
  }
});

test("version 1 migrates whole, however little room there is", () => {
  const random = seeded(2);
  const games = range(13).map(() => randomGame(random));
  assert(games.some(({ draft }) => draft));
  const olds = games.map((game, at) => asV1(game, ["new", "practice", "brought", "typed"][at % 4]));
  const pack = ([game, ...shelf]) => JSON.stringify({ version: 1, game, shelf });
  const texts = { [V1]: pack(olds.slice(0, 9)), [`${V1}.unread`]: pack([{}, ...olds.slice(9)]) };
  const size = Object.entries(texts).flat().join("").length;
  const essence = (all) => all.map((game) => JSON.stringify(asV1(game, ""))).sort();
  for (const spare of [0, 500, 1500, 3000, 8000, Infinity]) {
    const store = Object.assign(new Store(size + spare), texts);
    for (const room of [size + spare, size + spare, Infinity]) {
      store.resize(room);
      const library = visit(store);
      assert.deepEqual(essence(library.games), essence(games));
      assert.deepEqual([...library.unreadable.keys()], [`${V1}.unread`]);
    }
    assert.equal(store.getItem(V1), null);
  }

  const full = Object.assign(new Store(size), texts);
  const library = visit(full);
  library.remove(library.games[0]);
  library.removeUnreadable();
  assert.equal(visit(full).games.length, 12);
  assert.equal(visit(full).unreadable.size, 0);
});

test("a full store keeps what it had, and takes the rest once there is room", () => {
  const store = new Store(1500);
  const library = visit(store);
  const [first, second, third] = [HARD, HARD, HARD].map(gameOf);
  library.keep(first);
  library.keep(second);
  library.keep(third);
  assert.deepEqual(library.unsaved, [third]);
  assert.equal(visit(store).games.length, 2);
  library.remove(first);
  assert.deepEqual(library.unsaved, []);
  assert.deepEqual(new Set(visit(store).games.map(({ id }) => id)), new Set([second.id, third.id]));
});

test("two tabs share a clock, and one that missed a move overwrites nothing", () => {
  const store = new Store();
  const one = visit(store);
  one.keep(gameOf(SMALL));
  const two = visit(store);
  const [[mine], [theirs]] = [one.games, two.games];
  mine.elapsed = 9000;
  play(mine, moves.enter(mine, 1, 2));
  one.keep(mine);
  one.shareClock(mine);
  two.shareClock(theirs);
  assert.equal(theirs.elapsed, 9000);
  play(theirs, moves.enter(theirs, 3, 4));
  two.keep(theirs);
  const entered = visit(store).games.map(({ entries }) => entries.findIndex(Boolean));
  assert.deepEqual(entered.sort(), [1, 3]);
});

test("a game that is removed and played on is still one game in both tabs", () => {
  const store = new Store();
  const [first, mine] = [visit(store), gameOf(SMALL)];
  first.keep(mine);
  const second = visit(store);
  const [theirs] = second.games;
  const move = (library, game, cell) => {
    play(game, moves.enter(game, cell, Number(SMALL_SOLUTION[cell])));
    library.keep(game);
    for (const each of [first, second]) each.refresh();
  };
  first.remove(mine);
  second.refresh();
  move(first, mine, 1);
  move(second, theirs, 3);
  first.remove(mine);
  second.refresh();
  move(second, theirs, 4);
  move(first, mine, 6);
  assert.deepEqual(
    visit(store).games.map(({ entries }) => entries.filter(Boolean)),
    [[2, 4, 3, 1]],
  );
});

test("digits hide marks, and never change them", () => {
  const random = seeded(3);
  for (let round = 0; round < 60; round++) {
    const game = gameOf(HARD);
    const open = range(81).filter((cell) => !game.givens[cell]);
    const any = () => open[random(open.length)];
    if (round % 2) play(game, moves.fillMarks(game));
    for (let left = 20; left > 0; left--)
      play(
        game,
        moves.changeNotes(game, "marks", [any()], () => random(4) && random(512)),
      );
    const made = [...game.marks];
    for (let left = 60; left > 0; left--)
      play(game, moves.enter(game, any(), random(3) && 1 + random(9)));
    assert.deepEqual(game.marks, made);
    moves.shownMarks(game).forEach((shown, cell) => {
      for (let digit = 1; digit <= 9; digit++) {
        const hidden =
          game.entries[cell] || peersOf(game)[cell].some((at) => game.entries[at] === digit);
        assert.equal(shown & bit(digit), hidden ? 0 : made[cell] & bit(digit));
      }
    });
  }
});

test("marks that were filled in round some digits are complete when those go", () => {
  const bare = gameOf(HARD);
  const [here, imported] = [gameOf(HARD), gameOf(HARD)];
  play(bare, moves.fillMarks(bare));
  for (const [cell, digit] of [
    [0, 5],
    [2, 1],
  ])
    play(here, moves.enter(here, cell, digit));
  play(here, moves.fillMarks(here));
  Object.assign(imported, {
    entries: [...here.entries],
    marks: moves.shownMarks(here),
    filled: true,
  });
  for (const game of [here, imported]) {
    for (const cell of [0, 2]) play(game, moves.enter(game, cell, 0));
    assert.deepEqual(game.marks, bare.marks);
  }
});

test("a finish stands and names its help, and a solution that was shown can be taken back", () => {
  const [game, solution] = [gameOf(SMALL), digitsIn(SMALL_SOLUTION)];
  for (const cell of [1, 3, 4, 6, 9, 11, 12]) play(game, moves.enter(game, cell, solution[cell]));
  assert.equal(describeProgress(game), "7 of 8 cells in 0:00");
  play(game, moves.reveal(game, solution));
  assert.equal(describeProgress(game), "Solution shown after 0:00");
  assert(undo(game));
  play(game, moves.enter(game, 14, solution[14]));
  assert(
    !undo(game) && !play(game, moves.enter(game, 14, 0)) && !play(game, moves.fillMarks(game)),
  );
  assert(isFinished(game));
  assert.equal(describeProgress(game), "Finished in 0:00, without help");
  game.help = ["unrecorded"];
  assert.equal(describeProgress(game), "Finished in 0:00");
  game.help = ["solve", "hint"];
  assert.equal(describeProgress(game), "Finished in 0:00, with help from hints and the solution");
});

test("a position leads to the game that began there or stands there, and to no other", () => {
  const at = (...entries) => ({
    ...gameOf(SMALL),
    entries: range(16).map((cell) => entries[cell] ?? 0),
  });
  const game = at(0, 2);
  play(game, moves.enter(game, 3, 4));
  for (const position of [at(), at(0, 2), at(0, 2, 0, 4)])
    assert.equal(findGame([game], position), game);
  for (const position of [at(0, 4), { ...at(), variant: "diagonal" }, { ...at(), draft: true }])
    assert.equal(findGame([game], position), undefined);
});
