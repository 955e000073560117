/** Completion of the puzzle's names and words, its rulebooks' phrases, and declarations. */
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { glossary } from "./knowledge";

const DECLARATIONS = [
  "people: #{Ann, Ben}",
  "each has a #{kind}: #{knight, knave}",
  "each has a different #{room}: #{attic, barn}",
  "each may be: #{guilty}",
  "unknown #{today}: #{Monday, Tuesday}",
  "seating: #{circle}",
].map((template) => snippetCompletion(template, { label: template.replace(/#\{|\}/g, ""), boost: -1 }));

/** A phrase is offered from its first word on, and Tab moves between its slots. */
function phrase(declared: string): Completion {
  const label = declared.replace(/^[B-HJ-Z]\d* /, "");
  const template = label.replace(/[{}]/g, "\\$&").replace(/\b[B-HJ-Z]\d*\b/g, "#{$&}");
  return snippetCompletion(template, { label, detail: "phrase", boost: -1 });
}

export function complete(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/[\p{L}\p{N}_-]*/u);
  const line = context.state.doc.lineAt(context.pos);
  if (
    !typed ||
    !(typed.text || context.explicit) ||
    line.text.slice(0, typed.from - line.from).includes("#")
  ) {
    return null;
  }
  const { names, words, phrases } = context.state.field(glossary);
  const options = [
    ...names.map((label) => ({ label, detail: "name" })),
    ...words.map((label) => ({ label, detail: "word" })),
    ...phrases.map(phrase),
    ...(typed.text === line.text ? DECLARATIONS : []),
  ];
  const start = typed.text.toLowerCase();
  const fitting = options.filter(({ label }) => label.toLowerCase().startsWith(start));
  // After a whole word, Enter should start a new line.
  const whole = fitting.some(({ label }) => label.toLowerCase() === start);
  return whole && !context.explicit ? null : { from: typed.from, options: fitting };
}
