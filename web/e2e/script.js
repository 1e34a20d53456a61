// The site's module from a script, beside the command and the server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { BINARY, SITE, SITE_ONLY, ask, scenario } from "./harness.js";
import { HARD, SMALL, SMALL_SOLUTION, linkTo } from "./visitor.js";

const entry = SITE && pathToFileURL(resolve(SITE, "csp.js")).href;
const csp = SITE && (await import(entry));

const run = (program, words, options) =>
  execFileSync(program, words, { encoding: "utf8", stdio: "pipe", ...options });
const node = (...words) => run(process.execPath, words);
const gameOf = async (text) => (await csp.read(text))[0].game;

test("a seed and a day give the command's puzzle", SITE_ONLY, async () => {
  for (const kind of [
    {},
    { difficulty: "easy" },
    { difficulty: "hard", variant: "diagonal" },
    { difficulty: "medium", source: "fresh" },
    { size: 2 },
    { size: 4, difficulty: "easy" },
    { level: 6 },
    { minutes: "5-8" },
    { minimal: true },
    { variant: "killer", difficulty: "medium" },
    { variant: "jigsaw" },
    { variant: "thermo,anti-knight" },
  ]) {
    for (const options of [{ seed: 2n ** 63n + 5n }, { daily: "2026-03-01" }]) {
      if (options.daily && kind.source) continue;
      const flags = Object.entries({ ...kind, ...options }).map(([name, value]) =>
        value === true ? `--${name}` : `--${name}=${value}`,
      );
      const made = await gameOf(run(BINARY, ["sudoku", "generate", "--format=json", ...flags]));
      assert.deepEqual((await csp.generate({ ...kind, ...options })).game, made, `${flags}`);
    }
  }
});

test("a newcomer's puzzles are the generator's", SITE_ONLY, async () => {
  const words = "sudoku generate --difficulty easy --count 100 --seed 0 --format line".split(" ");
  const kept = await readFile(new URL("../../wasm/src/bin/first.txt", import.meta.url), "utf8");
  assert.equal(kept, run(BINARY, words));
});

test("each run draws other seeds", SITE_ONLY, () => {
  const script = `console.log((await (await import("${entry}")).generate()).seed)`;
  const seeds = [1, 2].map(() => node("--input-type=module", "--eval", script));
  assert.notEqual(...seeds);
});

test("the answers are the server's", SITE_ONLY, async () => {
  const killer = await csp.generate({ variant: "killer", side: 6, seed: 1 });
  const chains = await csp.generate({ level: 7, seed: 1 });
  for (const game of [await gameOf(HARD), killer.game, chains.game]) {
    const body = JSON.stringify(game);
    for (const question of ["check", "hint", "explain", "rate", "layout", "progress"])
      assert.deepEqual(
        await csp[question](game),
        await (await ask(`game/${question}`, body)).json(),
      );
    const book = await ask("game/print?format=svg&title=Ünï", `[${body}]`);
    const svg = await csp.print(game, { format: "svg", title: "Ünï" });
    assert.equal(new TextDecoder().decode(svg), await book.text());
  }
  assert.deepEqual(await csp.strategies(), (await (await ask("strategies")).json()).strategies);
});

test("many puzzles are solved at once, and each record has its answer", SITE_ONLY, async () => {
  const lines = [HARD, SMALL, "123", `77${HARD.slice(2)}`, ".".repeat(81), HARD];
  const answers = await csp.solveAll(lines.join("\r\n"));
  assert.deepEqual(
    answers.map(({ line, status }) => `${line} ${status}`),
    ["1 unique", "2 unique", "3 invalid", "4 unsolvable", "5 multiple", "6 unique"],
  );
  assert.equal(answers[1].solution, SMALL_SOLUTION);
  assert.equal(answers[5].solution, (await csp.solve(HARD)).solution);
});

test("a solution is in the puzzle's own symbols", SITE_ONLY, async () => {
  const { game } = await csp.generate({ size: 4, seed: 1 });
  const puzzle = game.givens.map((digit) => ".0123456789ABCDEF"[digit]).join("");
  const solution = run(BINARY, ["sudoku", "solve", puzzle]).trim();
  assert.match(solution, new RegExp(puzzle));
  assert.deepEqual(await csp.solve(puzzle), { status: "unique", solution });
  assert.equal((await csp.solveAll(puzzle))[0].solution, solution);
});

test("values are taken as scripts have them", SITE_ONLY, async () => {
  const givens = Uint8Array.from(SMALL, (symbol) => Number(symbol) || 0);
  for (const puzzle of [Buffer.from(SMALL), { box: [2, 2], givens }])
    for (const options of [null, { timeout: Infinity, first: undefined }])
      assert.equal((await csp.solve(puzzle, options)).solution, SMALL_SOLUTION);
  const seed = 2n ** 63n + 5n;
  assert.equal((await csp.generate({ seed, needs: [] })).seed, seed);
});

test("after a trap the module starts afresh", SITE_ONLY, async () => {
  const { now } = performance;
  performance.now = () => assert.fail("the clock has stopped");
  await assert.rejects(csp.solve(HARD), { kind: "fault" }).finally(() => (performance.now = now));
  assert.equal((await csp.generate({ seed: 1 })).game.givens.length, 81);
});

test("drawings with no rule are noted beside the verdict", SITE_ONLY, async () => {
  const grid = Array(4).fill(Array(4).fill({}));
  const file = JSON.stringify({ size: 4, grid, line: [{ lines: [["R1C1", "R1C2"]] }] });
  for (const { note } of [await csp.solve(file), ...(await csp.solveAll(file))])
    assert.match(note, /No rule accounts/);
});

test("zstd goes both ways between the two libraries", SITE_ONLY, async () => {
  const game = await gameOf(HARD);
  const ours = await csp.convert(game, { format: "zst" });
  const theirs = await (await ask("game/convert?format=zst", JSON.stringify(game))).arrayBuffer();
  const { records } = await (await ask("game/read", ours)).json();
  assert.deepEqual(await csp.read(theirs), records);
  assert.deepEqual(records[0].game.givens, game.givens);
  await assert.rejects(csp.read(ours.slice(0, -9)), { kind: "invalid", message: /cut short/ });
  await assert.rejects(csp.read(ours.with(-1, ours.at(-1) ^ 1)), /cannot be unpacked/);
});

test("a bad question names its cause, and running out of time is unknown", SITE_ONLY, async () => {
  const empty = ".".repeat(81);
  for (const [question, kind, message] of [
    [() => csp.solve("123"), "invalid", /Line 1|no puzzle/],
    [() => csp.solve(`${HARD}\n${HARD}`), "invalid", /more than one puzzle/],
    [() => csp.solve({ box: [3, 3], givens: [1] }), "invalid", /81 cells/],
    [() => csp.solve(undefined), "invalid", /./],
    [() => csp.solve(HARD, { frist: true }), "invalid", /frist/],
    [() => csp.solve(HARD, { timeout: -1 }), "invalid", /timeout/],
    [() => csp.solve(HARD, { timeout: 5n }), "invalid", /timeout/],
    [() => csp.rate(HARD, { scale: "se" }), "invalid", /scale/],
    [() => csp.generate({ seed: 2 ** 63 }), "invalid", /BigInt/],
    [() => csp.read(7), "invalid", /must be a string/],
    [() => csp.read("\n".repeat(2 ** 24 + 1)), "too_large", /over 16777216 bytes/],
    [() => csp.generate({ seed: 1.5 }), "invalid", /seed/i],
    [() => csp.generate({ size: 4, clues: 60, timeout: 0.05 }), "out_of_time", /Time ran/],
    [() => csp.hint(empty), "multiple", /solution/],
  ])
    await assert.rejects(question, { name: "PuzzleError", kind, message });
  const { exact, status } = await csp.count(empty, { timeout: 0.05 });
  assert.deepEqual([exact, status], [false, "unknown"]);
  assert.equal((await csp.count(".".repeat(16))).count, 288);
});

test("the manual's example has the right types, and runs", SITE_ONLY, async (t) => {
  const manual = await readFile(new URL("../../docs/static.md", import.meta.url), "utf8");
  const [, example, printed] = manual.match(/```js\n(.*?)```.*?```text\n(.*?)```/s);
  const folder = await mkdtemp(join(tmpdir(), "csp-script-"));
  t.after(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "node_modules"));
  await symlink(resolve(SITE), join(folder, "node_modules/csp-sudoku"));
  const path = join(folder, "example.mjs");
  await writeFile(path, example);
  assert.equal(node(path), printed);
  const tsc = fileURLToPath(new URL("../node_modules/typescript/bin/tsc", import.meta.url));
  const flags = "--noEmit --strict --allowJs --checkJs --module nodenext".split(" ");
  run(process.execPath, [tsc, ...flags, path], { cwd: folder });
});

scenario(
  "a script in a browser solves too",
  async (you, page) => {
    await you.open(linkTo(SMALL, "2x2"));
    const solve = async (puzzle) => (await import("./csp.js")).solve(puzzle);
    assert.deepEqual(await page.evaluate(solve, SMALL), {
      solution: SMALL_SOLUTION,
      status: "unique",
    });
  },
  SITE_ONLY,
);
