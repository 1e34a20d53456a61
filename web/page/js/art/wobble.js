// Grid lines that wobble: four drawings of the grid, shown in turn.

import { picture, svg } from "../dom.js";
import { range, sideOf } from "../game/grid.js";
import { layoutOf } from "../game/layouts.js";
import { DRAW_IN_MS, curve, jitterFrom, stroke, xy } from "./pen.js";

/** @import { Lines, Shape } from "../types.js" */
/** @import { Point } from "./pen.js" */

const VARIANTS = 4;
const SIZE = 1000;
const STAGGER_MS = 240;

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * One line of the grid. Its lean is the same in every variant, and only its tremor differs.
 * @param {{seed: number, variant: number, ends: Point[], bold: boolean}} line
 * @param {Lines} tuning
 */
function gridLine({ seed, variant, ends: [first, last], bold }, { wobble, grain }) {
  const lean = jitterFrom(seed);
  const tremor = jitterFrom(seed, variant + 1);
  const across = first[1] === last[1];
  const [from, to, at] = across ? [first[0], last[0], first[1]] : [first[1], last[1], first[0]];
  // A short wall is drawn with more care, so that it meets the next.
  const length = (to - from) / SIZE;
  const overshoot = () => (bold ? 7 + 4 * lean() : 2 * lean() - 2) * length ** 2;
  const [start, end] = [from - overshoot(), to + overshoot()];
  const [tilt, bow] = [lean() * 1.8 * length, lean() * 2.2 * length];
  const bends = Math.max(1, Math.round(13 * grain * length));
  const points = range(bends + 1).map((index) => {
    const share = index / bends;
    const along = start + (end - start) * share;
    const off = at + tilt * (2 * share - 1) + bow * Math.sin(share * 5) + tremor() * wobble * 1.5;
    return /** @type {Point} */ (across ? [along, off] : [off, along]);
  });
  return curve(points);
}

/**
 * @param {Shape} shape
 * @param {Lines} tuning
 * @param {number} variant
 * @param {boolean} drawIn
 */
function drawGrid(shape, tuning, variant, drawIn) {
  const side = sideOf(shape);
  const delay = jitterFrom(side);
  const scale = (/** @type {Point} */ point) =>
    /** @type {Point} */ (point.map((length) => (length * SIZE) / (side * 100)));
  /** @type {(index: number) => Point[][]} */
  const crossing = (index) => {
    const at = (index * SIZE) / side;
    return [
      [
        [0, at],
        [SIZE, at],
      ],
      [
        [at, 0],
        [at, SIZE],
      ],
    ];
  };
  const bold = [
    ...[0, side].flatMap(crossing),
    ...layoutOf(shape).walls.map((ends) => ends.map(scale)),
  ];
  const isBold = (/** @type {Point[]} */ ends) =>
    bold.some((wall) => `${wall.map(xy)}` === `${ends.map(xy)}`);
  const thin = range(side)
    .flatMap(crossing)
    .filter((ends) => !isBold(ends));
  const lines = [...thin, ...bold].map((ends, seed) => ({
    seed,
    variant,
    ends,
    bold: seed >= thin.length,
  }));
  const paths = lines.map((line) => {
    const [d, weight] = [gridLine(line, tuning), line.bold ? "bold" : "thin"];
    return drawIn
      ? stroke(d, weight, Math.abs(delay()) * STAGGER_MS)
      : svg("path", { d, class: weight });
  });
  return picture(`0 0 ${SIZE} ${SIZE}`, variant === 0 ? "layer shown" : "layer", ...paths);
}

export class WobblingGrid {
  #host;
  #tuning;
  #onFrame;
  /** @type {Shape | undefined} */
  #shape;
  #frame = 0;
  #timeout = 0;

  /**
   * @param {HTMLElement} host
   * @param {Lines} tuning
   * @param {() => void} onFrame For whatever else moves in time with the lines.
   */
  constructor(host, tuning, onFrame) {
    this.#onFrame = onFrame;
    this.#host = host;
    this.#tuning = tuning;
    document.addEventListener("visibilitychange", () => this.#schedule(0));
    stillness.addEventListener("change", () => this.#schedule(0));
  }

  /**
   * @param {Shape} shape
   * @param {boolean} drawIn
   */
  draw(shape, drawIn = true) {
    this.#shape = shape;
    this.#frame = 0;
    this.#host.replaceChildren(
      ...range(VARIANTS).map((variant) =>
        drawGrid(shape, this.#tuning, variant, drawIn && variant === 0),
      ),
    );
    this.#schedule(drawIn ? DRAW_IN_MS + STAGGER_MS : 0);
  }

  /** @param {Lines} tuning */
  tune(tuning) {
    this.#tuning = tuning;
    if (this.#shape) this.draw(this.#shape, false);
  }

  /** @param {number} wait */
  #schedule(wait) {
    clearTimeout(this.#timeout);
    const { rate, wobble } = this.#tuning;
    if (!this.#shape || document.hidden || stillness.matches || rate <= 0 || wobble <= 0) return;
    this.#timeout = setTimeout(() => this.#advance(), wait + 1000 / rate);
  }

  #advance() {
    const layers = this.#host.children;
    layers[this.#frame].classList.remove("shown");
    this.#frame = (this.#frame + 1) % VARIANTS;
    layers[this.#frame].classList.add("shown");
    this.#onFrame();
    this.#schedule(0);
  }
}
