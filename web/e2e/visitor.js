// What a person does on the page, and what they can see there.

import assert from "node:assert/strict";
import axe from "axe-core";
import { interceptFetch, interceptWorkers } from "./intercept.js";

export const SMALL = "1.3..4.22.4..3.1";
export const SMALL_SOLUTION = "1234341221434321";
export const HARD =
  ".7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5.";
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export function linkTo(puzzle, box = "3x3", variant = "classic") {
  return `#v=1&box=${box}&variant=${variant}&givens=${puzzle.replaceAll(".", "0")}`;
}

export class Visitor {
  errors = [];
  #expected = [];
  #isStatic;

  constructor(page, isStatic) {
    this.page = page;
    this.#isStatic = isStatic;
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !this.#expected.some((pattern) => pattern.test(text))) {
        this.errors.push(text);
      }
    });
  }

  /** The browser logs every refusal by the server, even one that the page deals with. */
  expectError(pattern) {
    this.#expected.push(pattern);
  }

  /**
   * Lets `handle` see each request to `route` before the solver does. It gets `{query, body}`, and
   * may give another `{query}`, or the answer as `{json}`, or keep the request waiting.
   */
  intercept(route, handle) {
    return (this.#isStatic ? interceptWorkers : interceptFetch)(this.page, route, handle);
  }

  /** Opens an address, which may be only a fragment. */
  async open(address = "") {
    await this.page.goto(address.startsWith("http") ? address : `./${address}`);
    await this.#seesGame();
  }

  async reload() {
    await this.page.reload();
    await this.#seesGame();
  }

  async #seesGame() {
    await this.page.locator("#caption", { hasText: /^(?!No puzzle yet)./ }).waitFor();
    await this.page.locator('#board:not([aria-busy="true"])').waitFor();
  }

  cell(index) {
    return this.page.locator(`[data-cell="${index}"]`);
  }

  /** Waits until a screen reader would say this of the cell. */
  async cellReads(index, words) {
    await this.page.locator(`[data-cell="${index}"][aria-label$=", ${words}"]`).waitFor();
  }

  names() {
    return this.page.locator(".cell").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  }

  /** The board as a line, with a dot for an empty cell. */
  async line() {
    const names = await this.names();
    return names.map((name) => name.match(/(?:given|entry|trial) (\w)/)?.[1] ?? ".").join("");
  }

  async type(index, ...keys) {
    await this.cell(index).click();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  isTold(text) {
    return this.sees("#notice", text);
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async download(buttonName) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(buttonName)]);
    return file;
  }

  async audit() {
    // It is slow, and the static site has the same elements as the server's page.
    if (this.#isStatic) return;
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`),
      [],
    );
  }
}
