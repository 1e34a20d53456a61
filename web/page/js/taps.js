// The second tap of a double one is meant for the button that took the first. If another control
// has taken that button's place, or it now reads differently, the tap does nothing.

const REPEAT_MS = 400;
const REPEAT_PX = 24;

/** @param {EventTarget | null} target */
const controlOf = (target) =>
  target instanceof Element ? target.closest("button, summary, label, [data-cell]") : null;

export function ignoreStrayTaps() {
  /** @type {{tap: MouseEvent, button: Element, label: string | null} | undefined} */
  let first;
  let touching = false;

  /** @param {MouseEvent} tap */
  function isStray(tap) {
    if (!first) return false;
    const { clientX: x, clientY: y, timeStamp } = first.tap;
    // Not every browser counts a finger's taps in `detail`.
    const repeated = touching
      ? tap.timeStamp - timeStamp < REPEAT_MS &&
        Math.hypot(tap.clientX - x, tap.clientY - y) < REPEAT_PX
      : tap.detail > 1;
    if (!repeated) return false;
    if (controlOf(tap.target) === first.button) return first.button.textContent !== first.label;
    // A quick tap on the next key is meant, as long as the keys have not moved.
    return controlOf(document.elementFromPoint(x, y)) !== first.button;
  }

  /** @param {MouseEvent} tap */
  function screen(tap) {
    // The keyboard's clicks have no count.
    if (tap.detail === 0) return;
    if (isStray(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (tap.type === "click") {
      const button = controlOf(tap.target);
      first = button?.matches("button") ? { tap, button, label: button.textContent } : undefined;
    }
  }

  addEventListener("pointerdown", (event) => (touching = event.pointerType !== "mouse"), true);
  // A cell is selected, and a menu opens, before the click.
  addEventListener("mousedown", screen, true);
  addEventListener("click", screen, true);
}
