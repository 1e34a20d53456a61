// Sudoku from a script. Cells are listed in reading order, rows and columns count from 0, digits
// count from 1, and 0 is empty. The work is done on the calling thread.

/** A solution, and whether it is the only one. */
export function solve(puzzle: Puzzle, options?: SolveOptions): Answer<Solved>;

/** How many solutions there are, up to any `limit`. */
export function count(puzzle: Puzzle, options?: Limits & { limit?: number }): Answer<Count>;

/** Whether there is exactly one solution, and where the play differs from it. */
export function check(puzzle: Puzzle, options?: Limits): Answer<Verdict>;

/** The easiest next step, or the player's first mistake. */
export function hint(
  puzzle: Puzzle,
  options?: LadderOptions,
): Answer<Hint | Mistaken | { status: "solved" | "stuck" }>;

/** Every step to the solution, or the player's first mistake. */
export function explain(puzzle: Puzzle, options?: LadderOptions): Answer<Explanation | Mistaken>;

/** How hard the rest of a game is. */
export function rate(puzzle: Puzzle, options?: Limits): Answer<Ratings>;

/** A new puzzle with one solution. A seed or a day gives the same one as the `csp` command. */
export function generate(options?: GenerateOptions): Promise<NewGame>;

/** The puzzles of an input. */
export function read(input: Input, options?: ReadOptions): Promise<PuzzleRecord[]>;

/** Solves the puzzles of an input together, so that the kernel takes four 9x9 at once. */
export function solveAll(input: Input, options?: ReadOptions): Promise<SolvedRecord[]>;

/** A file in a `format` of `csp sudoku convert`. Unless it is `lossy`, it holds the whole game. */
export function convert(
  puzzle: Puzzle,
  options: Limits & { format: string; lossy?: boolean },
): Promise<Uint8Array<ArrayBuffer>>;

/** A book, or a picture of one board. */
export function print(
  puzzles: Puzzle | Puzzle[],
  options?: PrintOptions,
): Promise<Uint8Array<ArrayBuffer>>;

/** The houses, peers, drawings and words that follow from a puzzle's rules. */
export function layout(puzzle: Puzzle): Promise<Layout>;

/** Whether a game is solved, which clues its digits break, and what its cages may still hold. */
export function progress(puzzle: Puzzle, options?: Limits): Answer<Progress>;

/** Every strategy, easiest first, and then `guess`. */
export function strategies(): Promise<Strategy[]>;

/** Why a question has no answer. */
export class PuzzleError extends Error {
  constructor(kind: ErrorKind, message: string);
  kind: ErrorKind;
}

export type ErrorKind =
  | "invalid"
  | "too_large"
  | "lossy"
  | "unsolvable"
  | "multiple"
  | "mistake"
  | "impossible"
  | "out_of_time"
  | "gave_up"
  | "fault";

// Questions

/** A game, or an input with one puzzle, such as 81 characters or an f-puzzles link. */
export type Puzzle = Game | Omit<Game, "variant"> | Input;

/** A text or a file in any format that `csp sudoku` reads, of up to 16 MiB once unpacked. */
export type Input = string | Uint8Array | ArrayBuffer;

export interface Shape {
  /** Height and width. Only a grid with `rules` may have none. */
  box?: [number, number];
  variant: "classic" | "diagonal" | "custom";
  /** Those of a custom variant. */
  rules?: { side: number; [part: string]: unknown };
}

/** What a setter adds to the rules. The `cosmetics` are not drawn, but go back into a file. */
export interface Setter {
  title?: string;
  author?: string;
  ruleset?: string;
  cosmetics?: object;
}

/** A puzzle, and perhaps the play so far. */
export interface Game extends Shape, Setter {
  givens: number[];
  entries?: number[];
  /** Each cell's candidates, or null for all. */
  candidates?: (number[] | null)[];
  /** Take the candidates exactly as they are. */
  complete?: boolean;
  /** In place of candidates, pencil marks that strike nothing. */
  notes?: number[][];
  corners?: number[][];
  /** Whether the givens are still being typed. */
  draft?: boolean;
}

export interface Limits {
  /** In seconds. By default there is none. */
  timeout?: number;
}

export interface ReadOptions extends Limits {
  /** By default, it is what the input says, or else classic. */
  variant?: "classic" | "diagonal";
  /** The box size, where it cannot be inferred. */
  size?: number;
}

export interface SolveOptions extends Limits {
  /** Stop at the first solution, without proving that it is the only one. */
  first?: boolean;
  /** List up to this many solutions. */
  max_solutions?: number;
}

export interface LadderOptions extends Limits {
  /** HoDoKu's order of strategies, or Sudoku Explainer's. */
  ladder?: "default" | "se";
  /** Use only these names, groups or codes. */
  strategies?: string | string[];
}

/** These mean what the options of `csp sudoku generate` do. */
export interface GenerateOptions extends Limits {
  /** The box size. The default is 3, which is 9x9. */
  size?: number;
  /** In place of a box size, the number of rows: 6 is 6x6. */
  side?: number;
  /** Such as `diagonal`, `killer` or `["thermo", "anti-knight"]`. */
  variant?: string | string[];
  difficulty?: Difficulty;
  /** The whole part of the Sudoku Explainer rating. */
  level?: number;
  /** The Sudoku Explainer rating, or a range such as `7.0-7.4`. */
  se?: number | string;
  /** A practised player's time, or a range such as `5-8`. */
  minutes?: number | string;
  /** Strategies or groups, one of which the solution must need. */
  needs?: string | string[];
  symmetry?: string;
  minimal?: boolean;
  clues?: number;
  source?: "auto" | "template" | "fresh";
  /** The puzzle of this day, as YYYY-MM-DD. */
  daily?: string;
  seed?: number | bigint;
}

/** These are the options of `csp sudoku print`. */
export interface PrintOptions extends Limits {
  format?: "pdf" | "svg" | "png";
  /** `a4`, `a5`, `letter`, or a trim size such as `6x9in`. */
  paper?: string;
  margin?: string;
  gutter?: string;
  per_page?: number;
  title?: string;
  title_page?: boolean;
  rules?: boolean;
  first_number?: number;
  label?: string;
  candidates?: boolean;
  answers?: boolean;
  /** Print a puzzle that lacks exactly one solution too. */
  improper?: boolean;
}

// Answers

/** A `note` says what had to be assumed in reading a text, or that it has drawings with no rule. */
export type Answer<T> = Promise<T & { note?: string }>;

export type Difficulty = "easy" | "medium" | "hard";
/** `solved` leaves open whether there are more solutions. `unknown` means that time ran out. */
export type Status = "unique" | "multiple" | "solved" | "unsolvable" | "unknown";
export type Place = [row: number, column: number];
export type Point = [x: number, y: number];
export type House = { type: string; index: number };

export interface Solved {
  status: Status;
  /** The solution, or one of them, as a line in the puzzle's own symbols. */
  solution: string | null;
  solutions?: string[];
  /** Why there is no solution, or where two differ. */
  reason?: string;
}

export type Count = { count: number; exact: boolean; status: Status };
export type NewGame = { game: Game; difficulty: Difficulty; seed?: number | bigint };
/** It has a `game` or an `error`. */
export type PuzzleRecord = { line: number; game?: Game; note?: string; error?: string };

export type SolvedRecord = { line: number; note?: string } & (
  Omit<Solved, "solutions" | "reason"> | { status: "invalid"; solution: null; error: string }
);

export interface Verdict {
  /** Going by the givens alone. */
  status: "unique" | "multiple" | "unsolvable";
  detail: string;
  solution?: number[];
  wrong_entries: Place[];
  wrong_candidates: Place[];
}

export type Candidate = { position: Place; value: number };
export type Role = Candidate & { role: "key" | "extra" | "on" | "off" | "set"; set?: number };
export type Link = { from: Candidate[]; to: Candidate[]; strength: "strong" | "weak" };

/** It places `value` at `position`, or has `eliminations`. */
export interface Deduction {
  /** The name of its strategy. */
  type: string;
  position?: Place;
  value?: number;
  eliminations?: [Place, number[]][];
  pattern: { cells: Place[]; houses: House[]; covers: House[]; candidates: Role[]; links: Link[] };
  sentence: string;
  /** Its rating, on the `se` ladder. */
  se?: number;
  argument?: { depth: number; text: string }[];
}

/** Where to look, without the answer. */
export type Nudge = { houses: House[]; sentence: string };
export type Hint = {
  status: "hint";
  candidates: number[][];
  deductions: [Deduction];
  nudge: Nudge;
};
export type Mistake = { type: "entry" | "candidates"; position: Place; sentence: string };
export type Mistaken = { status: "mistake"; mistake: Mistake };
export type Step = {
  step: number;
  grid_state: number[];
  deductions: Deduction[];
  struck: [Place, number[]][];
};
/** It is `unknown` if time ran out, and then has the steps so far. */
export type Explanation = {
  status: "solved" | "unknown";
  solved: boolean;
  candidates: number[][];
  steps: Step[];
};

/** A scale that does not apply is left out. One that is `capped` is a lower bound. */
export interface Ratings {
  difficulty: Difficulty;
  minutes?: number;
  backtracks?: number;
  backtracks_capped?: boolean;
  effort?: number;
  score?: number;
  hardest?: string;
  se?: number;
  se_capped?: boolean;
  level?: number | null;
  se_hardest?: string;
}

export interface Strategy {
  name: string;
  title: string;
  group: string;
  groups: string[];
  /** HoDoKu's score for one use, and its code. */
  score: number;
  code: string | null;
  /** The least Sudoku Explainer rating of one use. */
  se: number | null;
  summary: string;
  /** Whether it is tried when no strategies are named. */
  default: boolean;
}

/** A filled path, a line if it has a `width`, or a text. A cell is 100 wide. */
export interface Figure {
  tone: string;
  hue: string;
  path?: string;
  width?: number;
  dashes?: number[];
  round?: boolean;
  text?: string;
  centre?: Point;
  height?: number;
}

export interface Layout {
  houses: (House & { cells: number[]; border: Point[][] })[];
  peers: number[][];
  allowed: number[][];
  given_marks: number[];
  descriptions: string[];
  span: number;
  origin: number[];
  walls: Point[][];
  under: Figure[];
  over: Figure[];
  mark_grid: number[];
  mark_area: number[];
  key: { text: string; sample: Figure[] }[];
}

export type Cage = { cells: Place[]; total: number; combinations: number[][]; more: boolean };

export interface Progress {
  solved: boolean;
  broken: { clue: string; cells: Place[] }[];
  cages: Cage[];
}
