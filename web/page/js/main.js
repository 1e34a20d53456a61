import { placeArt } from "./art/drawings.js";
import { vine } from "./art/vine.js";
import { setUpReferences } from "./board/references.js";
import { byId } from "./dom.js";
import { isLink } from "./game/link.js";
import { setUpInput } from "./input.js";
import { firstPuzzle } from "./open.js";
import { setUpAbout } from "./panels/about.js";
import { setUpClues } from "./panels/clues.js";
import { setUpDraft } from "./panels/draft.js";
import { setUpCards } from "./panels/cards.js";
import { setUpExplain } from "./panels/explain.js";
import { setUpGames } from "./panels/games.js";
import { setUpHint } from "./panels/hint.js";
import { openLink, setUpImport } from "./panels/import.js";
import { setUpLook } from "./panels/look.js";
import { setUpNewGame } from "./panels/new-game.js";
import { setUpPlay } from "./panels/play.js";
import { setUpPractice } from "./panels/practice.js";
import { setUpRules } from "./panels/rules.js";
import { setUpSave } from "./panels/save.js";
import { setUpTabs } from "./panels/tabs.js";
import { setUpWatch } from "./panels/watch.js";
import { setUpPointer } from "./pointer.js";
import { keepOffline } from "./site/offline.js";
import { VERSION } from "./site/version.js";
import { setUpStage } from "./stage.js";
import { keepGames } from "./storage.js";
import { emit, state } from "./store.js";
import { ignoreStrayTaps } from "./taps.js";
import { setUpTimer } from "./timer.js";

async function followLink() {
  const fragment = location.hash;
  if (!isLink(fragment)) return;
  // Until it has been read, the address is the only place that has the game.
  if ((await openLink(fragment)) || location.hash !== fragment) return;
  // Left there, the link would be opened again at each reload.
  history.replaceState(null, "", location.pathname + location.search);
}

placeArt();
byId("board").prepend(vine());
// The stage comes first, as it clears the board for a new game before the panels draw on it.
setUpStage(setUpLook());
setUpTabs();
setUpCards();
setUpInput();
setUpPointer();
ignoreStrayTaps();
setUpReferences();
setUpTimer();
setUpPlay();
setUpClues();
setUpRules();
setUpNewGame();
setUpGames();
setUpHint();
setUpExplain();
setUpPractice();
setUpWatch();
setUpAbout();
setUpImport();
setUpDraft();
setUpSave();
// An empty grid stands in until there is a game.
emit("game");

await keepGames();
addEventListener("hashchange", followLink);
await followLink();
if (state.game.origin === "blank") await firstPuzzle();
// Only now, so that the first puzzle does not wait behind the rest of the site.
if (VERSION) await keepOffline();
