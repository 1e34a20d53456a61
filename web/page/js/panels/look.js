// The theme, and the panel that tunes the boil.

import { BoilingGrid } from "../art/boil.js";
import { byId, find, onClick } from "../dom.js";
import { DEFAULT_BOIL, loadSettings, saveSettings } from "../storage.js";

/** @import { Settings } from "../types.js" */

const KNOBS = /** @type {const} */ (["wobble", "rate", "grain"]);

const TILTS = [0, 5, 8, 5, 0, -5, -8, -5];

let beat = 0;

/** The sun and moon move with the boil, as a CSS animation would wake the page at every frame. */
function wobbleSky() {
  beat = (beat + 1) % TILTS.length;
  byId("theme").style.setProperty("--tilt", `${TILTS[beat]}deg`);
}

/** @param {Settings} settings */
function setUpTheme(settings) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (settings.theme === "auto" ? system.matches : settings.theme === "dark");
  const show = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    byId("theme").ariaPressed = `${isDark()}`;
  };
  onClick("theme", () => {
    settings.theme = isDark() ? "light" : "dark";
    saveSettings(settings);
    show();
  });
  system.addEventListener("change", show);
  show();
}

/** @param {Settings} settings */
function setUpBoil(settings) {
  const slider = (/** @type {string} */ name) => find(`boil-${name}`, HTMLInputElement);
  /** @param {import("../types.js").Boil} boil */
  const show = (boil) => {
    for (const name of KNOBS) {
      // Going through the slider brings a stored value within its range.
      slider(name).valueAsNumber = boil[name];
      settings.boil[name] = slider(name).valueAsNumber;
      byId(`boil-${name}-value`).textContent = settings.boil[name].toFixed(1);
    }
  };
  show(settings.boil);
  const lines = new BoilingGrid(byId("lines"), settings.boil, wobbleSky);
  /** @param {import("../types.js").Boil} boil */
  const tune = (boil) => {
    show(boil);
    lines.tune(settings.boil);
    saveSettings(settings);
  };
  for (const name of KNOBS) {
    slider(name).addEventListener("input", () =>
      tune({ ...settings.boil, [name]: slider(name).valueAsNumber }),
    );
  }
  onClick("boil-reset", () => tune(DEFAULT_BOIL));
  return lines;
}

export function setUpLook() {
  const settings = loadSettings();
  setUpTheme(settings);
  return setUpBoil(settings);
}
