// A deduction in words: its sentence, the key to its drawing, and any argument.

import { html, picture, svg } from "../dom.js";
import { withReferences } from "./references.js";
import { arrow, badge, signOf, strike } from "./signs.js";

/** @import { Deduction } from "../types.js" */

const ROLES = { key: "pattern", extra: "extra", on: "if true", off: "if false", set: "set" };
const BLOCK = "M4 5L44 4L45 31L3 32Z";

/** @param {Deduction} deduction */
function drawKey({ pattern, value, eliminations }) {
  /** @type {Map<string, SVGElement>} */
  const signs = new Map();
  if (pattern.houses.length) signs.set("rests on", svg("path", { d: BLOCK, class: "house" }));
  if (pattern.covers.length) signs.set("clears", svg("path", { d: BLOCK, class: "cover" }));
  for (const each of pattern.candidates) {
    const name =
      each.role === "set" ? `set ${String.fromCharCode(65 + (each.set ?? 0))}` : ROLES[each.role];
    // The placed digit's own sign covers that of its role.
    if (!value || pattern.candidates.length > 1) signs.set(name, badge(signOf(each), [24, 18], 13));
  }
  for (const { strength } of pattern.links) {
    signs.set(`${strength} link`, arrow([0, 22], [48, 22], strength, 1, [24, 0]));
  }
  if (pattern.links.some(({ from, to }) => from.length > 1 || to.length > 1)) {
    signs.set("group", svg("path", { d: "M8 18L40 18", class: "band", "stroke-width": 13 }));
  }
  if (eliminations?.length) signs.set("struck", strike([24, 18], 13));
  if (value) signs.set("goes here", badge("placed", [24, 18], 12));
  const items = [...signs].map(([name, sign]) =>
    html("li", {}, picture("0 0 48 36", "signs", sign), name),
  );
  return html("ul", { class: "key-list", "aria-hidden": "true" }, ...items);
}

/** @param {Deduction} deduction */
export function lesson(deduction) {
  /** @type {HTMLElement[]} */
  const parts = [
    html("p", { class: "sentence" }, ...withReferences(deduction.sentence)),
    drawKey(deduction),
  ];
  if (deduction.argument?.length) {
    const lines = deduction.argument.map(({ depth, text }) => {
      const line = html("p", {}, ...withReferences(text));
      line.style.setProperty("--depth", `${depth}`);
      return line;
    });
    // A proof can run to hundreds of lines, which should be read at will and not announced.
    const attributes = {
      class: "argument",
      role: "group",
      "aria-label": "Argument",
      "aria-live": "off",
      tabindex: 0,
    };
    parts.push(html("div", attributes, ...lines));
  }
  return parts;
}
