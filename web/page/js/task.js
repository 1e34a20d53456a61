import { Problem } from "./api.js";
import { dismiss, notify, warn } from "./notice.js";
import { fetching } from "./site/fetching.js";
import { on } from "./store.js";

const PATIENCE_MS = 700;
const FETCHING = "Fetching the solver. This is needed only once…";

/** One piece of the solver's work at a time. Starting it again calls off the run before. */
export class Task {
  #controller = new AbortController();
  /** Takes down the last run's failure, which goes stale as its answer would have. */
  #retract = () => {};

  /** @param {import("./store.js").Change[]} staleAfter The changes that make an answer useless. */
  constructor(...staleAfter) {
    for (const change of staleAfter) on(change, () => this.cancel());
  }

  cancel() {
    this.#controller.abort();
    this.#retract();
  }

  /**
   * Runs the work, and shows its failure if it has one.
   * @param {string} waiting What to say if it takes a while. Empty leaves the message on show alone.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async run(waiting, work) {
    this.cancel();
    const controller = (this.#controller = new AbortController());
    if (waiting) dismiss();
    let takeDown = () => {};
    const timeout = setTimeout(() => {
      const offer = { label: "Stop", action: () => controller.abort() };
      const text = fetching.has(controller.signal) ? FETCHING : waiting;
      if (waiting) takeDown = notify(text, { offer });
    }, PATIENCE_MS);
    try {
      await work(controller.signal);
    } catch (error) {
      if (error instanceof Problem) this.#retract = warn(error.message);
      else if (!controller.signal.aborted) throw error;
    } finally {
      clearTimeout(timeout);
      takeDown();
    }
  }
}

/** Every way of getting another puzzle shares this, so that the last one asked for wins. */
export const opening = new Task("game");
