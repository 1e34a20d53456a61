// A plain file server, with the site under a sub-path. It knows no type for WebAssembly, and lets
// every file be cached for ten minutes, as GitHub Pages does.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * What it gives has the files that were `sent`. Setting its `folder` publishes another site, and
 * files that match `withheld` never arrive.
 */
export async function host(folder) {
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, site.address);
    const name = pathname.startsWith(PATH) ? pathname.slice(PATH.length) || "index.html" : "";
    if (site.isDown) return response.destroy();
    if (site.withheld?.test(name)) return;
    const bytes = await readFile(join(site.folder, name)).catch(() => undefined);
    if (!bytes) return response.writeHead(404).end("Not found");
    site.sent.push({ name, bytes });
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=600" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}${PATH}`;
  const close = () => server.close().closeAllConnections();
  const site = { address, folder, sent: [], isDown: false, close };
  return site;
}
