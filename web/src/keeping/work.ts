/** A puzzle as it is kept. docs/workbench.md gives the stored forms, which every later release must open. */
import type { Pick } from "../../generated/bridge";

export const MAX_BYTES = 1_000_000;
export const TOO_LARGE = "is over 1 MB, which is too much for the workbench. The reason command can read it.";

export type Mode = "write" | "play";

export interface Work {
  id: string;
  title: string;
  text: string;
  mode: Mode;
  marks: Pick[];
  /** When the text or the marks last changed, in ms since 1970. */
  changed: number;
  /** Whether the visitor wrote it, and did not merely play it. */
  own: boolean;
}

export function fresh(title: string, text: string, mode: Mode = "write"): Work {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, title, text: text.replace(/\r\n?/g, "\n"), mode, marks: [], changed: Date.now(), own: false };
}
