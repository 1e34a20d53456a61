// The theme, and the wobble of the lines.

import { WobblingGrid } from "../art/wobble.js";
import { byId, find, onClick } from "../dom.js";
import { DEFAULT_LINES, followSettings, loadSettings, saveSettings } from "../settings.js";

/** @import { Settings } from "../types.js" */

const KNOBS = /** @type {const} */ (["wobble", "rate", "grain"]);

const TILTS = [0, 5, 8, 5, 0, -5, -8, -5];

const system = matchMedia("(prefers-color-scheme: dark)");
const themes = find("theme-choice", HTMLSelectElement);
const slider = (/** @type {string} */ name) => find(`lines-${name}`, HTMLInputElement);

let beat = 0;

/** The sun and moon move with the lines, as a CSS animation would wake the page at every frame. */
function wobbleSky() {
  beat = (beat + 1) % TILTS.length;
  byId("theme").style.setProperty("--tilt", `${TILTS[beat]}deg`);
}

const isDark = () => (themes.value === "auto" ? system.matches : themes.value === "dark");

function showTheme() {
  themes.value = loadSettings().theme;
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  byId("theme").ariaPressed = `${isDark()}`;
}

/** @param {string} theme */
function chooseTheme(theme) {
  saveSettings({ theme: /** @type {Settings["theme"]} */ (theme) });
  showTheme();
}

function showSliders() {
  const settings = loadSettings();
  for (const name of KNOBS) {
    // Going through the slider brings a stored value within its range.
    slider(name).valueAsNumber = settings[name];
    settings[name] = slider(name).valueAsNumber;
    byId(`lines-${name}-value`).textContent = settings[name].toFixed(1);
  }
  return settings;
}

export function setUpLook() {
  showTheme();
  onClick("theme", () => chooseTheme(isDark() ? "light" : "dark"));
  themes.addEventListener("change", () => chooseTheme(themes.value));
  system.addEventListener("change", showTheme);

  const lines = new WobblingGrid(byId("lines"), showSliders(), wobbleSky);
  /** @param {Partial<Settings>} changes */
  const tune = (changes) => {
    saveSettings(changes);
    lines.tune(showSliders());
  };
  for (const name of KNOBS)
    slider(name).addEventListener("input", () => tune({ [name]: slider(name).valueAsNumber }));
  onClick("lines-reset", () => tune(DEFAULT_LINES));
  followSettings(() => {
    showTheme();
    lines.tune(showSliders());
  });
  return lines;
}
