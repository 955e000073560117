/** One message at a time about the page as a whole. */
import { signal } from "@preact/signals";

export interface Notice {
  words: string;
  action?: { label: string; run: () => void };
}

export const notice = signal<Notice | null>(null);

export function notify(words: string, action?: Notice["action"]) {
  notice.value = { words, action };
}
