// The clock. It runs while an unfinished game is in view under Play.

import { byId } from "./dom.js";
import { isFinished, isOwn } from "./game/game.js";
import { formatTime } from "./progress.js";
import { library, on, state } from "./store.js";

const TICK_MS = 250;
// A longer gap between ticks means that the machine was asleep.
const LONGEST_TICK_MS = 5000;

export function setUpTimer() {
  const clock = byId("timer");
  let interval = 0;
  let last = 0;
  const show = () => {
    const text = formatTime(state.game.elapsed);
    if (clock.textContent !== text) clock.textContent = text;
  };
  const tick = () => {
    const now = Math.round(performance.now());
    state.game.elapsed += Math.min(now - last, LONGEST_TICK_MS);
    last = now;
    library.shareClock(state.game);
    show();
  };
  const update = () => {
    const timed = isOwn(state.game) && !state.game.draft;
    const running = timed && !document.hidden && state.tab === "play" && !isFinished(state.game);
    clock.hidden = !timed;
    if (running && !interval) {
      last = Math.round(performance.now());
      interval = setInterval(tick, TICK_MS);
    } else if (!running) {
      clearInterval(interval);
      interval = 0;
    }
    show();
  };
  on(["game", "move", "tab", "games"], update);
  document.addEventListener("visibilitychange", update);
}
