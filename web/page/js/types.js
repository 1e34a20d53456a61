// The shapes that modules share. Cells are indexes in reading order, except in the API's answers.

/** @import * as csp from "../../../wasm/js/csp.js" */

/** @typedef {csp.Shape} Shape */
/** @typedef {csp.Game} ApiGame */
/** @typedef {csp.Setter} Setter */
/** @typedef {csp.Figure} Figure */
/** @typedef {csp.Layout} Layout */
/** @typedef {csp.Cage} Cage */
/** @typedef {csp.Progress} Progress */
/** @typedef {csp.Place} Place */
/** @typedef {csp.House} House */
/** @typedef {csp.Candidate} Candidate */
/** @typedef {csp.Role} Role */
/** @typedef {csp.Link} Link */
/** @typedef {csp.Deduction} Deduction */
/** @typedef {csp.PuzzleRecord} PuzzleRecord */
/** @typedef {csp.Mistake} Mistake */
/** @typedef {csp.Mistaken} Mistaken */
/** @typedef {csp.Explanation} Explanation */
/** @typedef {csp.Nudge} Nudge */
/** @typedef {csp.Hint} Hint */
/** @typedef {csp.Verdict} Verdict */
/** @typedef {csp.Ratings} Ratings */
/** @typedef {csp.Strategy} Strategy */

/**
 * A puzzle and a position in it.
 * @typedef {Shape & {givens: number[], entries: number[], marks: number[], corners: number[],
 *   filled: boolean, draft: boolean, setter?: Setter}} Position
 * `marks` has a bit for each digit, and they may lie under an entry or clash. `filled` says that
 * they are complete, so that a missing mark has been ruled out. In a `draft`, the givens are still
 * being typed. `corners` are notes of the same form, which the solver never hears of.
 */

/**
 * What to write to some cells: entries, or a draft's givens. Playing a move gives the move that
 * takes it back. One that `reveals` shows the solution.
 * @typedef {{cells: [cell: number, digit: number, marks: number][], filled: boolean,
 *   corners?: [cell: number, notes: number][], reveals?: boolean}} Move
 */

/**
 * The `blank` game stands in until there is a real one. Neither it nor a `drill` is stored.
 * @typedef {"new" | "shared" | "imported" | "typed" | "drill" | "blank"} Origin
 */

/**
 * `unrecorded` stands for whatever help a game had before the page took note of it.
 * @typedef {"hint" | "check" | "explanation" | "watch" | "solve" | "unrecorded"} Help
 */

/**
 * `elapsed` is the time on the clock, and `played` the date of the last move, in milliseconds.
 * `solution` is a full grid that the solver has found to keep the `rules`.
 * @typedef {Position & {id: string, title: string, origin: Origin, past: Move[], future: Move[],
 *   elapsed: number, played: number, help: Help[], solution?: number[]}} Game
 */

/** @typedef {{wobble: number, rate: number, grain: number}} Lines */
/** @typedef {Lines & {theme: "auto" | "light" | "dark"}} Settings */

/**
 * What the board shows.
 * @typedef {object} Scene
 * @property {number[]} givens
 * @property {number[]} values Entries, or the solver's digits.
 * @property {number[]} marks
 * @property {number[]} [corners]
 * @property {boolean} [centred] Marks stand in a row, and not each in its own place.
 * @property {boolean} [filled] The marks are complete, so they take the place of any that are given.
 * @property {Set<number>} [broken] Cells whose digits break a clue.
 * @property {boolean} [editable]
 * @property {boolean} [instant] Digits appear without being drawn in.
 * @property {Set<number>} [wrong] Cells that a check has faulted.
 * @property {Set<number>} [tried] Cells whose digit is only a trial.
 * @property {number} [active] The cell that the search is working on.
 * @property {House[]} [look] Where a nudge points.
 * @property {Deduction} [deduction]
 */

/**
 * @typedef {{game: ApiGame, solution: number[], seed: number,
 *   instances: {deduction: Deduction, nudge: Nudge}[]}} Drill
 */

/** @typedef {{nodes: number, backtracks: number, depth: number}} Counts */

/**
 * @typedef {Counts & {type: string, sentence: string, position?: Place,
 *   changes: {position: Place, value: number, candidates: number[]}[]}} SearchEvent
 */

/**
 * @typedef {Counts & {events: SearchEvent[], grid: number[],
 *   status: "more" | "solved" | "unsolvable" | "unknown"}} SearchPage
 */

export {};
