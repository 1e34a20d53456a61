import { byId } from "../dom.js";
import { on, showTab, state } from "../store.js";
import { scrollToBoard } from "./cards.js";

/** @type {import("../store.js").Tab[]} */
const TABS = ["play", "learn", "watch", "import", "save"];

export function setUpTabs() {
  TABS.forEach((tab, index) => {
    const element = byId(`tab-${tab}`);
    element.addEventListener("click", () => showTab(tab));
    element.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      showTab(TABS[(to + TABS.length) % TABS.length]);
      byId(`tab-${state.tab}`).focus();
    });
  });
  on("tab", () => {
    const panel = byId("panels");
    const hadFocus = panel.contains(document.activeElement);
    for (const tab of TABS) {
      byId(`tab-${tab}`).ariaSelected = `${tab === state.tab}`;
      byId(`tab-${tab}`).tabIndex = tab === state.tab ? 0 : -1;
      byId(tab).hidden = tab !== state.tab;
    }
    panel.scrollTop = 0;
    if (hadFocus) byId(`tab-${state.tab}`).focus();
  });
  on("game", scrollToBoard);
}
