// A Web Worker that answers one request at a time.

import { ask } from "../../../../wasm/js/ask.js";

// Nothing is sent back if a file cannot be fetched.
onmessage = async ({ data }) => postMessage(await ask(data.request, data.module).catch(() => null));
