// Has the service worker keep the site for use offline, and says when it has a newer version.

import { byId } from "../dom.js";
import { notify } from "../notice.js";
import { VERSION } from "./version.js";

/** @param {string} kept The version that a reload would bring. */
function show(kept) {
  byId("offline").hidden = false;
  if (kept === VERSION) return;
  byId("update").hidden = false;
  // An offer that is on show, such as Stop, matters more.
  if (byId("notice").classList.contains("shown")) return;
  const offer = { label: "Reload", action: () => location.reload() };
  notify("A new version is ready. Your games stay as they are.", { offer });
}

export async function keepOffline() {
  // The solver comes before the rest, as a hint may be wanted soon.
  await (await import("./workers.js")).preload();
  // There is none in some private windows, or over plain HTTP from another machine.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const greet = () => workers.controller?.postMessage(VERSION);
  workers.onmessage = ({ data }) => show(data);
  workers.oncontrollerchange = greet;
  byId("reload").onclick = () => location.reload();
  greet();

  // If the network or the storage fails it, the page plays on, and tries again later.
  const update = () =>
    workers
      .register("service-worker.js")
      .then((registration) => registration.update())
      .catch(() => {});
  // An installed app can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || update());
  addEventListener("online", update);
  await update();
}
