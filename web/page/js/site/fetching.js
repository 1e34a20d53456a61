/**
 * The signals of the requests that are waiting for a module to be downloaded.
 * @type {WeakSet<AbortSignal>}
 */
export const fetching = new WeakSet();
