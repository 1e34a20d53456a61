// The rules of the puzzle on the board, in words.

import { drawFigures } from "../board/figures.js";
import { byId, find, html, picture } from "../dom.js";
import { layoutOf } from "../game/layouts.js";
import { on, state } from "../store.js";

function show() {
  const { game } = state;
  const rules = layoutOf(game).key.map(({ text, sample }) => {
    const drawn = sample.length > 0 ? [picture("0 0 300 100", "", ...drawFigures(sample))] : [];
    return html("li", {}, ...drawn, text);
  });
  byId("rules-text").replaceChildren(...rules);
  const { author, ruleset } = game.setter ?? {};
  byId("setter-name").textContent = author ? `${author}, who set it, says:` : "Its setter says:";
  byId("setter-text").textContent = ruleset ?? "";
  byId("setter").hidden = !ruleset;
  if (game.rules || ruleset) find("rules", HTMLDetailsElement).open = true;
}

export const setUpRules = () => on("game", show);
