// The digit pad, the tools, and the cards that frame a game.

import * as actions from "../actions.js";
import { GLYPHS } from "../art/glyphs.js";
import { button, byId, html, onClick, picture, setAvailable, svg } from "../dom.js";
import { canRedo, canUndo, isFinished, isOwn, isRevealed } from "../game/game.js";
import { bit, range, sideOf, symbolOf } from "../game/grid.js";
import { shownMarks } from "../game/moves.js";
import { digitsOf } from "../game/position.js";
import { describeProgress } from "../progress.js";
import { announce } from "../notice.js";
import { correctClues, describeGame, playAgain } from "../open.js";
import { celebrate } from "../stage.js";
import { on, state } from "../store.js";
import { typeClue, untypeClue } from "./draft.js";

const pad = byId("pad");

function buildPad() {
  const keys = range(sideOf(state.game)).map((index) => {
    const key = button(
      "",
      () => (state.game.draft ? typeClue : actions.write)(index + 1),
      "pad-key",
    );
    key.append(picture("20 10 60 80", "", svg("path", { d: GLYPHS[index + 1] })), html("small"));
    return key;
  });
  pad.replaceChildren(...keys);
  pad.style.setProperty("--keys", `${keys.length > 9 ? Math.ceil(keys.length / 2) : keys.length}`);
}

function updateControls() {
  const { game, selected, mode, several } = state;
  const digits = digitsOf(game);
  const marks = shownMarks(game, mode === "corners" ? game.corners : game.marks);
  [...pad.children].forEach((key, index) => {
    const digit = index + 1;
    const left = Math.max(0, sideOf(game) - digits.filter((each) => each === digit).length);
    key.ariaLabel = `${symbolOf(digit)}, ${left} left`;
    key.setAttribute("title", `${left} left to place`);
    key.children[1].textContent = left ? `${left}` : "✓";
    key.classList.toggle("spent", left === 0);
    // On a small screen, this is the easiest way to read the selected cell's marks.
    key.classList.toggle("marked", (marks[selected] & bit(digit)) > 0);
  });
  pad.classList.toggle("pencil", mode !== "digits" && !game.draft);
  pad.classList.toggle("corner", mode === "corners" && !game.draft);
  byId("pencil").ariaPressed = `${mode === "marks"}`;
  byId("corner").ariaPressed = `${mode === "corners"}`;
  byId("several").ariaPressed = `${several}`;
  byId("marks-label").textContent = game.filled ? "Clear marks" : "Fill marks";
  setAvailable("undo", canUndo(game));
  setAvailable("redo", canRedo(game));

  const finished = isFinished(game);
  for (const id of ["erase", "marks", "solve"]) setAvailable(id, !finished);
  byId("correct").hidden = finished || !isOwn(game) || game.origin === "new";
  byId("finish").hidden = !finished;
  if (!finished) return;
  const revealed = isRevealed(game);
  byId("finish-title").textContent = revealed ? "Here is the solution" : "Solved!";
  byId("finish-text").textContent = revealed
    ? "Learn shows how to get there, a step at a time."
    : `${describeProgress(game)}.`;
  byId("unsolve").hidden = !revealed;
  byId("again").hidden = revealed;
}

function showGame() {
  const { game } = state;
  byId("caption").textContent = describeGame(game);
  document.body.classList.toggle("drafting", game.draft);
  buildPad();
  announce(`On the board: ${describeGame(game)}.`);
}

export function setUpPlay() {
  onClick("pencil", () => actions.toggleMode("marks"));
  onClick("corner", () => actions.toggleMode("corners"));
  onClick("several", actions.toggleSeveral);
  onClick("erase", () => (state.game.draft ? untypeClue() : actions.erase()));
  onClick("undo", actions.undo);
  onClick("redo", actions.redo);
  onClick("marks", actions.toggleMarks);
  onClick("check", actions.check);
  onClick("unsolve", actions.undo);
  onClick("again", playAgain);
  onClick("correct", correctClues);
  onClick("solve", actions.solve);
  on("game", showGame);
  on(["game", "move", "view"], updateControls);
  on("move", () => {
    if (!isFinished(state.game)) return;
    if (!isRevealed(state.game)) celebrate();
    queueMicrotask(() =>
      announce(`${byId("finish-title").textContent} ${byId("finish-text").textContent}`),
    );
  });
}
