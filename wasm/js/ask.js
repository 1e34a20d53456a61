// Loads the WebAssembly modules and the banks when they are first needed, and puts a question to them.

/**
 * A question, as the server would get it.
 * @typedef {object} Request
 * @property {string} route
 * @property {string} query
 * @property {Uint8Array} body
 * @property {number} [timeout] In seconds.
 * @property {number} [records] The most that `game/read` gives.
 */

/** @typedef {{status: number, type: string, body: Uint8Array<ArrayBuffer>}} Reply */

/**
 * What wasm-bindgen makes of a binary in `src/bin/`.
 * @typedef {object} Instance
 * @property {(request: Request) => {status: number, type: string, take(): Reply["body"]}} ask
 * @property {() => void} __wbg_reset_state Starts it afresh.
 * @property {(request: Request) => string[]} [needs]
 * @property {(name: string, text: string) => void} [load]
 */

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();
/** @type {Map<string, Promise<Instance>>} */
const instances = new Map();
let imports = 0;

/** @param {string} route */
function moduleOf(route) {
  if (/^game\/(first|link|layout|progress)$/.test(route)) return "board";
  return route === "game/print" ? "printer" : "solver";
}

/**
 * The value for `key`, which is made once. If that fails, the next caller tries again.
 * @template T
 * @param {Map<string, Promise<T>>} known
 * @param {string} key
 * @param {() => Promise<T>} make
 */
function once(known, key, make) {
  const value = known.get(key) ?? make();
  known.set(key, value);
  value.catch(() => known.delete(key));
  return value;
}

/** @param {string} name A file beside this one. */
async function open(name) {
  const url = new URL(name, import.meta.url);
  if (url.protocol === "file:") {
    // Node's fetch takes no files. By way of a variable, a bundler leaves the import alone.
    const files = "node:fs/promises";
    return new Response(await (await import(files)).readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return response;
}

/**
 * The module that answers `route`. Workers can share it.
 * @param {string} route
 */
export function compile(route) {
  const name = moduleOf(route);
  // Compiling from the stream would need the server to know the media type.
  return once(modules, name, async () =>
    WebAssembly.compile(await (await open(`${name}_bg.wasm`)).arrayBuffer()),
  );
}

/**
 * @param {Request} request
 * @param {WebAssembly.Module} [module] What `compile` gave on another thread.
 * @returns {Promise<Reply>}
 */
export async function ask(request, module) {
  const name = moduleOf(request.route);
  const instance = await once(instances, name, async () => {
    // An import that has failed is tried again only under another fragment.
    const bindings = await import(new URL(`${name}.js#${imports++}`, import.meta.url).href);
    await bindings.default({ module_or_path: module ?? compile(request.route) });
    return bindings;
  });
  for (const bank of instance.needs?.(request) ?? []) {
    instance.load?.(bank, await (await open(`banks/${bank}`)).text());
  }
  try {
    const reply = instance.ask(request);
    return { status: reply.status, type: reply.type, body: reply.take() };
  } catch (trap) {
    // Nothing has been unwound, so its memory is not to be trusted again.
    instance.__wbg_reset_state();
    const failure = { kind: "fault", detail: `The solver failed, or ran out of memory (${trap}).` };
    const body = new TextEncoder().encode(JSON.stringify(failure));
    return { status: 500, type: "application/json", body };
  }
}
