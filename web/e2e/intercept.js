// Stands between the page and its solver, wherever that is. `Visitor.intercept` says how.

export function interceptFetch(page, start, handle) {
  const isAsked = (url) => url.pathname.startsWith(`/api/v1/${start}`);
  return page.route(isAsked, async (route) => {
    const url = new URL(route.request().url());
    const request = { query: url.search.slice(1), body: route.request().postData() };
    const { query = request.query, json } = (await handle(request)) ?? {};
    url.search = query;
    await (json ? route.fulfill({ json }) : route.continue({ url: url.href }));
  });
}

let handlers = 0;

function wrapWorkers({ start, handler }) {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = async function (message) {
    const { route, query, body } = message.request;
    const seen = { query, body: new TextDecoder().decode(body) };
    const { json, ...change } = (route.startsWith(start) && (await window[handler](seen))) || {};
    const data = { status: 200, type: "application/json", body: JSON.stringify(json) };
    if (json) this.dispatchEvent(new MessageEvent("message", { data }));
    else postMessage.call(this, { ...message, request: { ...message.request, ...change } });
  };
}

export async function interceptWorkers(page, start, handle) {
  const handler = `intercept${handlers++}`;
  await page.exposeFunction(handler, handle);
  await page.addInitScript(wrapWorkers, { start, handler });
  await page.evaluate(wrapWorkers, { start, handler });
}
