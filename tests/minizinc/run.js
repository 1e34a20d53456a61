#!/usr/bin/env node
// Runs each model here through the installed `minizinc` and the newest one: run.js PATH-TO-CSP
//
// A model starts with lines `% flags: ...` and `% expect: ...`. globals.mzn has cases instead, each
// of which must have the same solutions with the solver's library as with MiniZinc's decompositions.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import console from "node:console";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { URL, fileURLToPath } from "node:url";

import { newestMinizinc } from "./newest.js";

/** @typedef {(model: string, args: string[]) => Promise<string>} Compiler */

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = fs.mkdtempSync(join(tmpdir(), "with space "));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
const csp = join(folder, "csp");
const ozn = join(folder, "model.ozn");

/** @type {(program: string, args: string[], input?: string) => string} */
const run = (program, args, input) =>
  execFileSync(program, args, {
    input,
    env: { ...process.env, MZN_SOLVER_PATH: folder },
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: "pipe",
  });

/** @type {(...path: string[]) => string} */
const read = (...path) => fs.readFileSync(join(...path), "utf8");

fs.copyFileSync(process.argv[2], csp);
run(csp, ["minizinc", "install", "--dir", folder]);
const library = fs.readdirSync(join(folder, "csp-library")).map((name) => `csp-library/${name}`);
const solver = Object.fromEntries(["csp.msc", ...library].map((it) => [it, read(folder, it)]));

/** @type {Compiler} */
async function installed(model, args) {
  const output = ["--output-fzn-to-stdout", "--ozn", ozn];
  return run("minizinc", ["-c", "--solver", "csp", ...output, ...args, join(here, model)]);
}

/** @type {Compiler} */
async function newest(model, args) {
  const { code, stderr, outputFiles } = await newestMinizinc(
    ["-c", "--solver", "./csp.msc", "--fzn", "out.fzn", "--ozn", "out.ozn", ...args, model],
    { ...solver, [model]: read(here, model) },
    ["out.fzn", "out.ozn"],
  );
  assert.equal(code, 0, `${model} ${args}: ${stderr}`);
  assert.doesNotMatch(stderr ?? "", /csp-library/);
  fs.writeFileSync(ozn, outputFiles["out.ozn"]);
  return outputFiles["out.fzn"];
}

/** @type {(flatzinc: string, flags: string[]) => string} */
const solve = (flatzinc, flags) => run(csp, ["flatzinc", "--exit-zero", ...flags], flatzinc);

/** @param {string} model */
async function checkAnswer(model) {
  /** @type {(label: string) => string[]} */
  const notes = (label) =>
    Array.from(read(here, model).matchAll(RegExp(`^% ${label}: (.*)`, "gm")), (it) => it[1]);
  const flags = notes("flags").flatMap((line) => line.split(" "));
  const ownFlags = flags.map((flag) => (flag === "--solver-time-limit" ? "-t" : flag));
  const found = solve(await newest(model, []), ownFlags);
  for (const output of [
    run("minizinc", ["--solver", "csp", ...flags, join(here, model)]),
    run("minizinc", ["--ozn-file", ozn], found),
  ]) {
    const lines = output.split("\n").filter((line) => line && !line.startsWith("-----"));
    assert.deepEqual(lines, notes("expect"));
  }
}

/**
 * The values of `shown` in every solution of globals.mzn.
 * @type {(compile: Compiler, form: string, part?: number, args?: string[]) => Promise<string[][]>}
 */
async function solutions(compile, form, part = 0, args = []) {
  const data = `form = "${form}"; part = ${part};`;
  const output = solve(await compile("globals.mzn", ["-D", data, ...args]), ["-a"]);
  assert.match(output, /=====\n$/);
  return Array.from(output.matchAll(/^shown = .*\[(.*)\]/gm), (it) => it[1].split(", "));
}

async function checkGlobals() {
  const [parts, conditions] = ["parts", "conditions"].map((name) =>
    Number(read(here, "globals.mzn").match(RegExp(`^int: ${name} = (\\d+);`, "m"))?.[1]),
  );
  assert(parts >= conditions && conditions > 0);
  /** @type {(rows: string[][]) => string[]} */
  const assignments = (rows) => rows.map((row) => row.slice(parts).join(" ")).sort();
  const expected = [];
  for (let part = 1; part <= parts; part++) {
    expected.push(assignments(await solutions(newest, "plain", part, ["-G", "std"])));
  }
  for (const compile of [installed, newest]) {
    const reified = await solutions(compile, "reified");
    const implied = await solutions(compile, "implied");
    assert.equal(new Set(assignments(reified)).size, 5 ** 4 * 2 ** 3, "a condition lost solutions");
    for (const [index, wanted] of expected.entries()) {
      /** @type {(row: string[]) => boolean} */
      const holds = (row) => row[index] === "1";
      const plain = await solutions(compile, "plain", index + 1);
      const forms = index < conditions ? { plain, reified, implied } : { plain };
      for (const [form, rows] of Object.entries(forms)) {
        const found = assignments(rows.filter(holds));
        assert.deepEqual(found, wanted, `part ${index + 1}, ${form}, ${compile.name} MiniZinc`);
      }
    }
  }
}

for (const version of [
  run("minizinc", ["--version"]),
  (await newestMinizinc(["--version"])).stdout,
]) {
  console.log(version?.split("\n")[0]);
}
for (const model of fs.readdirSync(here).filter((name) => name.endsWith(".mzn"))) {
  console.log(model);
  await (model === "globals.mzn" ? checkGlobals() : checkAnswer(model));
}
