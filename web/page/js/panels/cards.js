// Brings a card into view, with the board above it, when it has something new to say.

import { byId, onClick } from "../dom.js";

/** On a phone, the button that was pressed may be a screen below the board. */
export function scrollToBoard() {
  scrollTo(0, 0);
  byId("panels").scrollTo(0, 0);
}

/** @param {HTMLElement} card */
function follow(card) {
  let said = "";
  new MutationObserver(() => {
    const says = card.checkVisibility() ? card.innerText : "";
    if (says && says !== said) {
      scrollToBoard();
      card.scrollTo(0, 0);
      byId("cards").scrollTo(0, card.offsetTop);
    }
    said = says;
  }).observe(card, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}

export function setUpCards() {
  // Beside the board, the list keeps its place.
  onClick("step-list", () => scrollTo(0, 0));
  // A standing warning takes its room from the cards, rather than lie over their buttons.
  const banner = byId("storage-banner");
  new ResizeObserver(() =>
    byId("panels").style.setProperty("--banner", `${banner.offsetHeight}px`),
  ).observe(banner);
  for (const card of byId("cards").children) if (card instanceof HTMLElement) follow(card);
}
