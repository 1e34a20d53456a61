// The menu of techniques to practise.

import { byId, find, html, onClick } from "../dom.js";
import { on, state } from "../store.js";
import { Task } from "../task.js";
import { humanise, loadTechniques, summaryOf } from "../techniques.js";
import { openDrill, setUpDrill } from "./drill.js";

const FIRST_CHOICE = "naked_pair";

const menu = find("technique", HTMLSelectElement);
const listing = new Task();

function describeChoice() {
  byId("technique-summary").textContent = summaryOf(menu.value);
}

/** @param {AbortSignal} signal */
async function listTechniques(signal) {
  // Drills are on classic positions.
  const techniques = (await loadTechniques(signal)).filter(
    (each) => each.default && each.name !== "guess" && !each.groups.includes("variants"),
  );
  const groups = [...new Set(techniques.map(({ group }) => group))].map((group) => {
    const options = techniques
      .filter((each) => each.group === group)
      .map(({ name, title }) => html("option", { value: name }, title));
    return html("optgroup", { label: humanise(group) }, ...options);
  });
  menu.replaceChildren(...groups);
  menu.value = FIRST_CHOICE;
  describeChoice();
}

export function setUpPractice() {
  menu.addEventListener("change", describeChoice);
  onClick("practise", () => openDrill(menu.value || FIRST_CHOICE));
  setUpDrill();
  on("tab", () => {
    if (state.tab === "learn" && menu.length === 0) listing.run("", listTechniques);
  });
}
