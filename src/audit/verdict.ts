/** Where in a model something was found. What does not apply is absent. */
export interface Place {
  /** From 1. */
  round?: number;
  /** The tree within its round, from 0: the index of its class when a round has several. */
  tree?: number;
  /** The index of the node in its tree. */
  node?: number;
}

/** What a difference does to the model's predictions on its training rows. */
export interface Effect {
  /** How many training rows it can touch: 0 for a stored figure that no prediction reads. */
  rows: number;
  /** How far it moves their raw scores, where one number says so. */
  shift?: number;
  description: string;
}

/** A bug that some releases of a library have. */
export interface KnownBug {
  /** What the library does wrong, as a clause. */
  summary: string;
  /** The library and the releases that have it, such as `Library 2.1.4 to 3.2.0`. */
  versions: string;
}

/** Values of the model's features, with null for a missing one, and the raw score that it gives them. */
export interface Point {
  features: (number | null)[];
  score: number;
}

/** A step of a fit that does not follow its equation. */
export interface Finding extends Place {
  /** The id of the equation or rule: a chapter of the spec, then a heading in it. */
  equation: string;
  message: string;
  /** A number that JSON cannot hold is written as text. */
  expected: number | string;
  found: number | string;
  effect: Effect;
  /** How the expected value follows from the table, in numbers: one line for each step. */
  working?: string[];
  /** The known bug of the model's library that explains it. The model fails all the same. */
  bug?: KnownBug;
  /** Two points whose raw scores break a monotone constraint. */
  points?: Point[];
}

/** A known departure of the model's library that explains some findings. The most telling one is shown. */
export interface Departure extends Finding {
  /** A heading of docs/departures.md. */
  departure: string;
  summary: string;
  /** How many findings it explains. */
  count: number;
  /** Rows times shift, added up over those that have a shift. Only the reports of release 0.1.0 lack it. */
  totalShift?: number;
}

/** Something that could not be checked, with the first place where that happened. */
export interface Unchecked extends Place {
  what: string;
  why: string;
  count: number;
}

/** Something that the audit took on trust, and checked the model against. It does not lower the verdict. */
export interface Declared {
  what: string;
  why: string;
}

/** What was checked in full. */
export interface Counts {
  rounds: number;
  splits: number;
  /** How many of those splits were tied with another, so that another library might differ there. */
  tiedSplits: number;
  leaves: number;
  /** How many splits have a side for missing values that no training row confirms. */
  unconfirmedMissingSides: number;
}

/** A row that the model probably saw with another label. */
export interface Relabelling {
  /** From 1, among the rows of the data. */
  row: number;
  given: string | number;
  trained: string | number;
  /** The other rows that share all its leaves, so that the same change in one of them would do. */
  alike: number[];
}

/** What in the data would explain the findings. */
export interface Cause {
  kind: 'rows' | 'labels' | 'weights';
  description: string;
  /** For `rows`: about how many the model was trained on. */
  trainedRows?: number;
  /** For `labels`: the rows with which no leaf is wrong. Absent if the labels are in another order in all rows. */
  labels?: Relabelling[];
}

/** How much the model holds. */
export type Totals = Pick<Counts, 'rounds' | 'splits' | 'leaves'>;

/** A file that the command line read. */
export interface AuditedFile {
  role: 'model' | 'data' | 'validation' | 'bundle';
  name: string;
  /** The SHA-256 of its bytes, in hexadecimal. */
  sha256: string;
}

/** What was audited, and by which release of boostref. */
export interface Subject {
  boostrefVersion: string;
  algorithm: string;
  library: string;
  /** Absent if the model does not record it. */
  libraryVersion?: string;
  /** As the model records them. */
  parameters: Record<string, unknown>;
  features: number;
  /** The rows of the training data, and of each validation set. */
  rows: number;
  validationRows: number[];
  /** How many of the training rows were given a weight of 0. Absent if none was. */
  weightlessRows?: number;
  /** From the command line: its files, and the options that say how to read them. */
  files?: AuditedFile[];
  options?: Record<string, string>;
}

/** The fixed profile that the model's library selects. */
export interface ProfileSummary {
  library: string;
  /** The precision in which the library compares features. */
  features: 'double' | 'float32';
  /** The precision of its arithmetic, from which the tolerances follow. */
  arithmetic: 'double' | 'float32';
  /** The departures that are accepted from it. */
  departures: string[];
}

/** The result of an audit. */
export interface AuditReport {
  verdict: 'pass' | 'departs' | 'fail' | 'incomplete';
  profile: ProfileSummary;
  checked: Counts;
  /** Only the reports of release 0.1.0 lack these two. */
  total?: Totals;
  subject?: Subject;
  /** In the order of the fit. */
  findings: Finding[];
  departures: Departure[];
  unchecked: Unchecked[];
  /** Absent if there is none. */
  declared?: Declared[];
  /** Says that the data is probably not the model's, when the findings point there. */
  hint?: string;
  /** Absent unless the evidence points to one. */
  cause?: Cause;
}
