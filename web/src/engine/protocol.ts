/** What the page can ask of falken, and what comes back. `src/playground/` answers. */

import type { Activity, Contents } from "../course.ts";

/** Offsets count UTF-16 units. */
export interface Place {
  file: string;
  line: number;
  from: number;
  to: number;
}

export interface Problem {
  /** The whole message, as the command prints it. */
  text: string;
  message: string;
  hints: string[];
  place: Place | null;
}

export interface Ending {
  problem: Problem | null;
  exit: number | null;
  namespace: string;
}

export interface Finding {
  rule: string;
  severity: "error" | "warning";
  place: Place;
  message: string;
  hints: string[];
}

export interface Description {
  name: string;
  kind: string;
  home: string | null;
  doc: string | null;
  arglists: string[];
}

export interface Verdict {
  name: string;
  file: string;
  line: number;
  status: "passed" | "failed" | "unwritten" | "unknown";
  /** Why the browser could not tell. */
  doubt: string | null;
  /** If not, it is a file that did not load, or a fixture. */
  isTest: boolean;
  assertions: number;
  unwritten: string[];
  output: string;
}

export interface Blame {
  isRight: boolean;
  function: string | null;
  call: string | null;
  headline: string;
  evidence: string;
  remarks: string[];
  board: { ranks: number[]; sentence: string } | null;
}

export interface Step {
  heading: string[];
  expression: string;
  mark: { from: number; to: number; note: string } | null;
  depth: number;
  place: Place | null;
  locals: [string, string][];
}

/** `from` and `to` are indexes of steps, and `parent` of calls. */
export interface Call {
  text: string;
  outcome: string | null;
  parent: number | null;
  from: number;
  to: number;
}

export interface Watched {
  value?: string;
  problem?: Problem;
  isCutShort?: true;
}

export type Recording = Watched & { steps: Step[]; calls: Call[] };

export interface Graph {
  nodes: { name: string; measures: string; summary: string; uses: number[]; isUnused: boolean }[];
  errors: string[];
}

export interface Vocabulary {
  syntax: string[];
  withBody: string[];
}

type Nothing = Record<never, never>;

/** Each kind of request: what it takes, and what it gives. */
export interface Requests {
  run: [{ load: string[] }, Ending];
  evaluate: [{ text: string; width: number }, Ending];
  evaluateAt: [{ file: string; offset: number; width: number }, Ending];
  query: [{ load: string[]; text: string }, Watched];
  step: [{ load: string[]; text: string; width: number }, Recording];
  check: [{ file: string }, Finding[]];
  format: [{ file: string }, string];
  graph: [{ file: string }, Graph];
  complete: [
    { file: string; prefix: string },
    { text: string; kind: string; home: string | null }[] | null,
  ];
  describe: [{ file: string; name: string }, Description | null];
  decode: [{ file: string }, string];
  vocabulary: [Nothing, Vocabulary];
  test: [Nothing, { verdicts: Verdict[]; wentDeep: boolean }];
  why: [Nothing, Blame];
  handIn: [Nothing, { text: string; isReady: boolean; doubt: string | null }];
  activity: [{ spec: string }, Activity];
}

/** By path. A file with no contents is gone. */
export type Changes = Record<string, Contents | null>;

export interface Envelope {
  request: { kind: keyof Requests };
  files: Changes;
}

/** What happens on the way to an answer. */
export type Progress =
  | { kind: "output"; isError: boolean; text: string }
  | { kind: "value"; text: string; place: Place | null }
  | { kind: "warning"; text: string; place: Place | null }
  | { kind: "verdict"; verdict: Verdict }
  | { kind: "input" };

export type Report =
  | Progress
  | { kind: "answer"; answer: unknown; written: Changes }
  | { kind: "refusal"; text: string }
  /** The instance can answer no more. */
  | { kind: "crash"; text: string };

export type Order =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "serve"; envelope: Envelope }
  | { kind: "line"; text: string | null }
  | { kind: "stop" };
