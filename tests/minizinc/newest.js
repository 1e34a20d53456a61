// The newest MiniZinc, from its makers' npm package. That is a WebAssembly build for a browser's
// worker: it sees only the files that it is handed, and can start no solver.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";

/** @typedef {{code: number, stdout?: string, stderr?: string, outputFiles: Record<string, string>}} Exit */

const require = createRequire(import.meta.url);
/** @type {(event: {data: object}) => Promise<void>} */
let deliver;
/** @type {Exit} */
let exit;

/** @type {(type: string, listener: typeof deliver) => void} */
const addEventListener = (_, listener) => {
  deliver = listener;
};
/** @type {(message: Exit & {type: string}) => void} */
const postMessage = (message) => {
  if (message.type === "exit") exit = message;
};

const script = readFileSync(require.resolve("minizinc/minizinc-worker.js"), "utf8");
const scope = { require, __dirname: "", addEventListener, postMessage };
runInThisContext(`({${Object.keys(scope)}}) => {${script}\n}`)(scope);
await deliver({
  data: {
    wasmURL: require.resolve("minizinc/minizinc.wasm"),
    dataURL: require.resolve("minizinc/minizinc.data"),
  },
});

/**
 * Runs `minizinc` in a folder that holds `files`, and hands back the `outputFiles`.
 * @param {string[]} args
 * @param {Record<string, string>} files
 * @param {string[]} outputFiles
 * @returns {Promise<Exit>}
 */
export async function newestMinizinc(args, files = {}, outputFiles = []) {
  await deliver({ data: { args, files, outputFiles } });
  return exit;
}
