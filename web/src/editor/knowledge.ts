/** What the engine has told the editor: the puzzle's words, its faults, and the clues to light. */
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Analysis, Glossary, Remark, Span } from "../../generated/bridge";

export const setGlossary = StateEffect.define<Glossary>();
export const glossary = StateField.define<Glossary>({
  create: () => ({ names: [], words: [], forms: [], phrases: [] }),
  update: (old, { effects }) => effects.findLast((each) => each.is(setGlossary))?.value ?? old,
});

const setLit = StateEffect.define<Span[]>();
const LIT = Decoration.mark({ tagName: "mark" });
export const lit = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, docChanged }) {
    const spans: Span[] | undefined = effects.findLast((each) => each.is(setLit))?.value;
    if (!spans) return docChanged ? Decoration.none : old;
    const ranges = spans
      .filter(({ start, end }) => start < end)
      .map(({ start, end }) => LIT.range(start, end));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

/** Scrolls the editor to the first, but never the page. */
export function light(view: EditorView, spans: Span[]) {
  view.dispatch({ effects: setLit.of(spans) });
  if (!spans.length) return;
  const { top, bottom } = view.lineBlockAt(Math.min(...spans.map((each) => each.start)));
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight - 40)
    view.scrollDOM.scrollTop = top - clientHeight / 3;
}

export function annotate(view: EditorView, analysis: Analysis) {
  const diagnostics = [
    ...analysis.problems.map((each) => diagnostic("error", each)),
    ...analysis.warnings.map((each) => diagnostic("warning", each)),
    ...analysis.ignored.map((each) =>
      diagnostic("hint", { ...each, hint: "", cause: `Passed over: ${each.cause}` }),
    ),
  ];
  const effects = analysis.glossary ? [setGlossary.of(analysis.glossary)] : [];
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects });
}

function diagnostic(severity: Diagnostic["severity"], { span, cause, hint, fix }: Remark): Diagnostic {
  const apply = (view: EditorView, from: number, to: number) =>
    view.dispatch({ changes: { from, to, insert: fix } });
  const actions = fix ? [{ name: `Use “${fix}”`, apply }] : [];
  return { from: span.start, to: span.end, severity, message: `${cause}\n${hint}`.trim(), actions };
}
