// What the page's plain scripts and the book's build provide.

interface Download {
  /** From the site's root. */
  path: string;
  bytes: number;
  digest: string;
}

/** The files of Python in the page, as `live.py` lists them. */
interface Manifest {
  atTheStart: Record<"script" | "wasm" | "stdlib" | "numpy" | "modules", Download>;
  /** Wheels that are fetched when something imports them. */
  onDemand: Record<string, Download>;
}

/** A code cell, as `offers.py` describes it. */
interface BuiltCell {
  code: string;
  /** Its code is a figure's source, whose names no other cell sees. */
  isFigure: boolean;
  /** A package that the page does not have, or "". */
  needs: string;
  /** As `survey.py` saw them. */
  names: Record<"takes" | "gives" | "mutable", string[]>;
}

/** What `runner.run` says. */
interface RunReply {
  /** By place: those of the cell, and of each earlier one within an edit's reach that was run with it. */
  outputs: Record<number, import("./cells/outputs.js").Output[]>;
  /** The cells that no edit reaches. */
  untouched: number[];
  /** An edit has failed, so no later cell can run. */
  isHalted: boolean;
}

/** A cell in the page, or an edit whose cell is gone. `live.js` lists them, the chapter's first. */
interface Place {
  /** Null if the page shows nothing of the cell. */
  box: HTMLElement | null;
  edit: SavedEdit;
  /** How many of the chapter's cells come before it. */
  position: number;
  kind: "cell" | "figure" | "leftover";
  needs: string;
}

declare const LIVE: { folder: string; manifest: Manifest; cells: BuiltCell[] };
declare const MathJax: any;
declare class RiskmathChart {
  constructor(element: Element);
  show(frame: object): Promise<unknown>;
}
declare function riskmathControls(
  element: HTMLElement,
  texts: string[][],
  frameAt: (position: number[]) => Promise<object>,
): Promise<void>;
declare function addCopyButtons(within: Element): void;
declare function markScrolling(): void;
declare var RiskmathNotebook: typeof import("./cells/notebook.js");

/** What a calculator's Python says of one part of a question. Without texts, no more is asked. */
interface Reply {
  /** By the id of the place for each message. */
  errors?: Record<string, string>;
  texts?: Record<string, string>;
  /** No later part would add anything. */
  final?: boolean;
}
/** A calculator, as `asking.js` sees it. */
interface Questions {
  /** Its Python is `NAME.answers.answer(part, query)`. */
  name: string;
  parts(): string[];
  /** The query that the build has answered, and its reply for each part. */
  example: string;
  replies: Reply[];
  query(): string;
  show(reply: Reply): unknown;
  showNoAnswer(): void;
  pauseBetweenParts?(): number;
}

/** What `civ3/answers.py` says of one question. */
interface AssaultReply extends Reply {
  chart?: object;
  /** The attackers' rows, if another order is better. */
  order?: string[];
}
/** Written by the build: the values and texts of each list, and the example with its answers. */
declare const ASSAULT: { choices: Record<string, string[][]>; example: string; replies: AssaultReply[] };

/** What `turn/answers.py` says. Territories are named as in the address. */
interface TurnReply extends Reply {
  /** What to do next, if the position is not complete. */
  hint?: string;
  /** The query without what could not be read. */
  readable?: string;
  /** For a link of version 1, the query of each board so far. */
  boards?: string[];
  route?: string[][];
  placed?: Record<string, number>;
  dice?: number | null;
  /** The advised one's two ends, with a comma between. */
  attack?: string | null;
  /** The best number, if the last win was open. */
  movedIn?: number;
  mayGoFurther?: boolean;
}
interface Tile {
  id: string;
  name: string;
  short: string;
  continent: string;
  /** Column, row, width and height. */
  box: number[];
}
/** Written by the build. A border's key is its two ends with a space between. */
declare const TURN: {
  map: { size: number; tiles: Tile[]; borders: Record<string, number[][]> };
  example: string;
  replies: TurnReply[];
};
