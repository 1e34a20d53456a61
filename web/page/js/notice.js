// The slip of paper that carries results and failures, questions, and the screen reader's live region.

import { button, byId, capital, html, onClick } from "./dom.js";
import { scrollToBoard } from "./panels/cards.js";
import { emit, on } from "./store.js";

const LINGER_MS = 7000;
const slip = byId("notice");
const body = byId("notice-body");
let timeout = 0;

/** @typedef {{label: string, action: () => void}} Offer */

/**
 * Shows a message. Failures and messages with an offer do not time out.
 * @param {string} text
 * @param {{offer?: Offer, failure?: boolean}} options
 * @returns {() => void} Takes this message down, if it is still up.
 */
export function notify(text, { offer, failure = false } = {}) {
  dismiss();
  const message = html("p", {}, capital(text).replace(/(?<![.!?…])$/, "."));
  body.append(message);
  if (offer) {
    const accept = () => {
      dismiss();
      offer.action();
    };
    body.append(button(offer.label, accept));
  }
  slip.classList.add("shown");
  slip.classList.toggle("failure", failure);
  if (!offer && !failure) timeout = setTimeout(dismiss, LINGER_MS + 30 * text.length);
  return () => {
    if (message.isConnected) dismiss();
  };
}

/** @param {string} text */
export const warn = (text) => notify(text, { failure: true });

export function dismiss() {
  clearTimeout(timeout);
  // The stage then finds the focus another place.
  if (slip.contains(document.activeElement)) emit("view");
  body.replaceChildren();
  slip.classList.remove("shown");
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} question
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, no) {
  const dialog = html("dialog", { class: "card question", "aria-labelledby": "question" });
  const answers = [
    button(no, () => dialog.close(), "button primary"),
    button(yes, () => dialog.close(yes)),
  ];
  // The page's own keys must not play on behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.append(
    html("p", { id: "question" }, question),
    html("div", { class: "buttons" }, ...answers),
  );
  slip.after(dialog);
  scrollToBoard();
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === yes);
    }),
  );
}

/**
 * Tells screen readers what other people can see happen.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").replaceChildren(html("p", {}, text));
}

onClick("notice-close", dismiss);
// News of one position is out of date in the next. A failure is left to whoever showed it.
on(["game", "move"], () => slip.classList.contains("failure") || dismiss());
