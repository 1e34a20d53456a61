// The wordmark, doodles and icons. An element asks for one with data-art="NAME".

import { picture, svg } from "../dom.js";
import { range } from "../game/grid.js";
import { jitterFrom, polar, stroke, warp, xy } from "./pen.js";

const RAYS = range(10)
  .map((index) => {
    const at = (/** @type {number} */ length) => xy(polar([24, 24], index * 0.628 + 0.2, length));
    return `M${at(16)}L${at(index % 2 ? 20 : 22.5)}`;
  })
  .join("");

/** @type {(x: number, y: number, size: number) => string} */
function sparkle(x, y, size) {
  const tips = range(5).map((index) => xy(polar([x, y], (index * Math.PI) / 2, size)));
  return `M${tips.join(`Q${x} ${y} `)}`;
}

/**
 * Each has a view box, and strokes with their classes.
 * @type {Record<string, [string, ...[d: string, className?: string][]]>}
 */
const DRAWINGS = {
  wordmark: [
    "-62 0 296 78",
    ["M-43 44C-47 39 -57 43 -57 52C-57 61 -48 62 -42 57", "small"],
    ["M-24 43C-28 39 -35 41 -35 46C-35 51 -24 50 -24 56C-24 61 -33 62 -37 58", "small"],
    ["M-15 41C-16 52 -17 62 -18 73M-15 47C-10 38 -1 41 -2 50C-3 59 -11 63 -16 57", "small"],
    ["M35 33C29 26 16 29 16 37C16 46 35 43 35 53C35 62 19 63 12 56"],
    ["M47 30C45 42 43 60 54 60C62 60 67 46 69 30C68 42 66 58 73 60"],
    ["M105 35C98 25 82 32 82 48C82 65 100 63 105 42C107 30 109 16 109 5C107 24 102 56 110 60"],
    ["M135 30C124 29 119 39 119 47C119 56 125 61 132 60C141 59 146 51 145 42C144 34 139 29 131 31"],
    ["M161 5C159 24 157 42 156 61M179 29C173 37 166 42 158 46C166 46 170 58 181 60"],
    ["M192 30C190 42 188 60 199 60C207 60 212 46 214 30C213 42 210 60 219 60C223 60 227 56 229 52"],
    ["M14 73C70 67 150 68 216 71", "swash"],
  ],
  sun: [
    "0 0 48 48",
    ["M25 12C17 12 12 17 12 24C12 31 17 36 24 36C31 36 36 31 36 24C36 17 31 12 23 12.4", "gold"],
    [RAYS],
    ["M20 21.5L20 22.5M28 21.5L28 22.5M19.5 27C22 30.5 26 30.5 28.5 27"],
  ],
  moon: [
    "0 0 48 48",
    ["M23 6C12 8 6 16 7 26C8 36 17 43 27 42C33 41 38 38 41 32C26 37 15 21 23 6", "gold"],
    ["M12.5 24C14 26 16 26 17.5 24.5M18 33C20 35.5 23 36 25 35.5"],
    [sparkle(35, 13, 6), "gold"],
    ["M43 22L43 22.4"],
  ],
  desk: [
    "0 0 330 92",
    ["M22 46C21 66 28 80 46 80C64 80 71 66 70 46C54 43 38 43 22 46", "rose"],
    ["M70 51C86 47 86 69 66 69M10 82C30 89 62 89 84 82M28 55C40 58 52 58 64 55"],
    ["M38 36C31 28 44 24 38 14M53 35C47 27 60 21 54 9", "faint"],
    ["M128 70L196 34L203 47L135 83Z", "gold"],
    ["M196 34L205 29C211 27 216 37 212 42L203 47Z", "rose"],
    ["M128 70L114 86L135 83M132 76L199 41M118 81L121 85M191 37L198 50"],
    ["M113 86C100 90 94 82 100 78C106 75 108 86 94 88", "faint"],
    ["M270 78C252 74 252 46 274 45C294 44 299 70 284 78Z", "green"],
    ["M277 76C264 72 263 54 275 53C285 53 287 66 278 67C272 67 272 60 277 61"],
    [
      "M240 84C250 80 258 78 270 78L290 78C300 76 297 60 306 59C316 59 315 72 311 78C306 87 280 85 240 84",
    ],
    ["M304 59L301 48M310 60L315 49M308 67L308 67.4"],
    [sparkle(150, 28, 9), "faint"],
    [sparkle(232, 56, 6), "faint"],
  ],
  plane: [
    "0 0 150 130",
    ["M84 38L142 8L124 62L109 50L100 61L98 44Z", "paper"],
    ["M98 44L142 8L109 50"],
    ["M90 66C80 84 52 92 48 76C45 62 68 62 64 84C60 106 30 120 6 118", "trail"],
  ],
  stars: [
    "0 0 90 90",
    [sparkle(34, 40, 22), "gold"],
    [sparkle(70, 18, 10)],
    [sparkle(66, 70, 13), "rose"],
  ],
};

/** Icons are single paths in a square of 24. @type {Record<string, string>} */
const ICONS = {
  pencil: "M4 20L5.5 14.5L16 4C18 2 22 6 20 8L9.5 18.5ZM14 6L18 10M5.5 14.5L9.5 18.5",
  corner: "M3 3.5L21 3L20.5 21L3.5 20.5ZM6.5 7.5L8 6.5L8 11M14.5 7C17 5.5 18 8 14.5 11L17.5 11",
  several: "M3 3.5L12 3L12 12L21 12L20.5 21L3.5 20.5ZM3 12L12 12L12 21",
  erase: "M9 20L3.5 14.5L14 4L21 11L12 20ZM8 10L15 17M12 20L21 20",
  undo: "M9 4L4 9L9 14M4 9C12 8 20 8 20 15C20 19 16 20 11 20",
  redo: "M15 4L20 9L15 14M20 9C12 8 4 8 4 15C4 19 8 20 13 20",
  marks:
    "M3 3.5L21 3L20.5 21L3.5 20.5ZM8 8L8 9M12 8L12 9M16 8L16 9M8 15L8 16M16 15L16 16M12 11.5L12 12.5",
  hint: "M9 17C9 14 5.5 13 5.5 9C5.5 1 18.5 1 18.5 9C18.5 13 15 14 15 17ZM10 21L14 21M12 16L12 11",
  check: "M3 13C6 15 7 17 9 20C12 13 16 8 21 4",
  solve: "M3 21L14 10M17 2L17 5M22 7L19 7M21 2.5L19.5 4.5M11 4L13 6M18 11L20 13",
  tune: "M3 6C6 2 9 10 12 6C15 2 18 10 21 6M3 12C7 9.5 9 14.5 12 12C15 9.5 17 14.5 21 12M3 18C9 17 15 19 21 18",
  first: "M6 5L6 19M18 5L10 12L18 19",
  back: "M15.5 5L7.5 12L15.5 19",
  play: "M7 4L20 12L7 20Z",
  pause: "M8 5L8 19M16 5L16 19",
  next: "M8.5 5L16.5 12L8.5 19",
  last: "M18 5L18 19M6 5L14 12L6 19",
  close: "M6 6L18 18M18 6L6 18",
};

/** @param {string} name */
export function art(name) {
  if (name in ICONS) {
    const d = warp(ICONS[name], 0.6, jitterFrom(name.length));
    return picture("0 0 24 24", `icon icon-${name}`, svg("path", { d }));
  }
  const [viewBox, ...strokes] = DRAWINGS[name];
  const paths = strokes.map(([d, className], index) => stroke(d, className, index * 45));
  return picture(viewBox, `drawing ${name}`, ...paths);
}

export function placeArt() {
  for (const host of document.querySelectorAll("[data-art]")) {
    host.prepend(...(host.getAttribute("data-art") ?? "").split(" ").map(art));
  }
}
