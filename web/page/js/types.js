// The shapes that modules share. Cells are indexes in reading order, except in the API's answers.

/** @import { Point } from "./art/pen.js" */

/**
 * @typedef {object} Shape
 * @property {[number, number]} [box] Height and width. Only a grid with `rules` may have none.
 * @property {"classic" | "diagonal" | "custom"} variant
 * @property {{side: number}} [rules] Those of a custom variant, which only the server reads.
 */

/**
 * A filled path, a line if it has a `width`, or a text. A cell is 100 wide.
 * @typedef {{tone: string, hue: string, path?: string, width?: number, dashes?: number[],
 *   round?: boolean, text?: string, centre?: Point, height?: number}} Figure
 */

/**
 * What follows from the rules, as `game/layout` describes it.
 * @typedef {{houses: (House & {border: Point[][]})[], peers: number[][], allowed: number[][],
 *   given_marks: number[], descriptions: string[], span: number, origin: number[],
 *   walls: Point[][], under: Figure[], over: Figure[], mark_grid: number[], mark_area: number[],
 *   key: {text: string, sample: Figure[]}[]}} Layout
 */

/** @typedef {{cells: Place[], total: number, combinations: number[][], more: boolean}} Cage */
/** @typedef {{solved: boolean, broken: {clue: string, cells: Place[]}[], cages: Cage[]}} Progress */

/**
 * What a setter adds to the rules. The `cosmetics` are not drawn, but go back into a file.
 * @typedef {{title?: string, author?: string, ruleset?: string, cosmetics?: object}} Setter
 */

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
 * `solution` is a full grid that the server has found to keep the `rules`.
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

/** @typedef {[row: number, column: number]} Place */
/** @typedef {{type: string, index: number}} House */
/** @typedef {{position: Place, value: number}} Candidate */
/** @typedef {Candidate & {role: "key" | "extra" | "on" | "off" | "set", set?: number}} Role */
/** @typedef {{from: Candidate[], to: Candidate[], strength: "strong" | "weak"}} Link */

/**
 * @typedef {object} Deduction
 * @property {string} type
 * @property {Place} [position]
 * @property {number} [value]
 * @property {[Place, number[]][]} [eliminations]
 * @property {{cells: Place[], houses: House[], covers: House[], candidates: Role[],
 *   links: Link[]}} pattern
 * @property {string} sentence
 * @property {{depth: number, text: string}[]} [argument]
 */

/**
 * @typedef {Shape & Setter & {givens: number[], entries?: number[],
 *   candidates?: (number[] | null)[], complete?: boolean, notes?: number[][],
 *   corners?: number[][], draft?: boolean}} ApiGame
 */
/** @typedef {{line: number, game?: ApiGame, note?: string, error?: string}} PuzzleRecord */
/** @typedef {{type: "entry" | "candidates", position: Place, sentence: string}} Mistake */
/** @typedef {{grid_state: number[], deductions: Deduction[], struck: [Place, number[]][]}} Step */
/** @typedef {{status: "solved" | "unknown", candidates: number[][], steps: Step[]}} Explanation */

/** @typedef {{houses: House[], sentence: string}} Nudge */
/** @typedef {{status: "hint", candidates: number[][], deductions: [Deduction], nudge: Nudge}} Hint */

/**
 * @typedef {{game: ApiGame, solution: number[], seed: number,
 *   instances: {deduction: Deduction, nudge: Nudge}[]}} Drill
 */

/**
 * @typedef {{status: "unique" | "multiple" | "unsolvable", detail: string, solution?: number[],
 *   wrong_entries: Place[], wrong_candidates: Place[]}} Verdict
 */

/**
 * @typedef {{difficulty: string, backtracks?: number, backtracks_capped?: boolean, effort?: number,
 *   score?: number, hardest?: string, se?: number, se_capped?: boolean, level?: number | null,
 *   se_hardest?: string, minutes?: number}} Ratings
 */

/**
 * @typedef {{name: string, title: string, group: string, groups: string[], summary: string,
 *   default: boolean}} Strategy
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
