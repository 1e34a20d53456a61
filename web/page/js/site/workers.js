// Answers the server's routes in Web Workers. Each request in hand has its own, so that a slow one
// holds up no other, and can be stopped by ending its worker.

import { compile } from "../../../../wasm/js/ask.js";
import { fetching } from "./fetching.js";

/** @import { Reply } from "../../../../wasm/js/ask.js" */

/** Twice the server's, as a phone is slower. */
const TIMEOUT_S = 20;
const MOST_RECORDS = 100;
const MOST_IDLE = 2;
/** Most work that is called off ends by itself this soon, and a new worker would cost more. */
const GRACE_MS = 50;
/** A worker never gives memory back, so one that has worked for this long is not kept. */
const LONG_MS = 2000;

/** @type {Worker[]} */
const idle = [];

/**
 * @param {object} message
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
function post(message, signal) {
  const worker =
    idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const start = performance.now();
  let stopping = 0;
  return new Promise((resolve, reject) => {
    const stop = () => {
      stopping = setTimeout(() => end(null), GRACE_MS);
      reject(signal.reason);
    };
    /** @param {Reply | null} reply */
    const end = (reply) => {
      clearTimeout(stopping);
      signal.removeEventListener("abort", stop);
      worker.onmessage = worker.onerror = null;
      const isKept = reply && idle.length < MOST_IDLE && performance.now() - start < LONG_MS;
      if (isKept) idle.push(worker);
      else worker.terminate();
      if (reply) resolve(reply);
      else reject(new Error("the worker could not load its files"));
    };
    signal.addEventListener("abort", stop);
    worker.onmessage = ({ data }) => end(data);
    worker.onerror = () => end(null);
    worker.postMessage(message);
  });
}

/**
 * Fails as soon as `signal` says so, although a download goes on for the next request.
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}

/** @type {import("../api.js").Send} */
export async function send(route, query, content, signal) {
  const loading = Promise.all([compile(route), new Response(content).arrayBuffer()]);
  fetching.add(signal);
  const [module, bytes] = await unlessAborted(loading, signal);
  fetching.delete(signal);
  const limits = { timeout: TIMEOUT_S, records: MOST_RECORDS };
  const request = { route, query, body: new Uint8Array(bytes), ...limits };
  const { status, type, body } = await post({ request, module }, signal);
  return new Response(body, { status, headers: { "Content-Type": type } });
}

/** If this fails, the request that needs the solver will try again, and say so. */
export const preload = () => compile("game/hint").catch(() => {});
