// What a command shares with the thread that draws its progress.

export interface Stage {
  /** What the command is doing, such as "reading the table". */
  label: string;
  /** What it counts, and up to where. Without it, the line shows the time that has passed. */
  count?: { unit: string; total: number };
  /** Memory that both threads see. */
  cells: Int32Array;
}

export const CELL = { state: 0, done: 1 } as const;

/** The command sets `ended`. If the line was `shown`, the other thread answers with `cleared`. */
export const STATE = { hidden: 0, shown: 1, ended: 2, cleared: 3 } as const;
