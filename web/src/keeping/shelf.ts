/** Saved work. Each puzzle has a key of its own, so neither another tab nor a damaged record can lose the rest. */
import type { Work } from "./work";

const PREFIX = "reason.work.";
const VERSION = 1;

export const packed = (work: Work) => JSON.stringify({ version: VERSION, ...work });

export function unpacked(record: string | null): Work | null {
  try {
    const { version, id, title, text, mode, marks, changed, own } = JSON.parse(record ?? "");
    const whole = [id, title, text].every((each) => typeof each === "string") && Array.isArray(marks);
    return version === VERSION && whole ? { id, title, text, mode, marks, changed, own } : null;
  } catch {
    return null;
  }
}

/** The latest first. A browser may forbid storage altogether. */
export function shelved(): Work[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys
      .flatMap((key) => unpacked(localStorage.getItem(key)) ?? [])
      .sort((a, b) => b.changed - a.changed);
  } catch {
    return [];
  }
}

/** Whether it could be saved. */
export function shelve(work: Work): boolean {
  try {
    localStorage.setItem(PREFIX + work.id, packed(work));
    return true;
  } catch {
    return false;
  }
}

export function unshelve(work: Work) {
  localStorage.removeItem(PREFIX + work.id);
}
