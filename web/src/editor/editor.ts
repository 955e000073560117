/** The editor, put together. */
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Span } from "../../generated/bridge";
import { colours } from "./colours";
import { complete } from "./completion";
import { glossary, lit } from "./knowledge";

const EMPTY = `Paste a story of knights and knaves, or write one:

people: Ann, Ben
each has a kind: knight, knave
Knights tell the truth. Knaves lie.
Ann: We are both knaves.`;

const fromElsewhere = Annotation.define<boolean>();

export function createEditor(parent: HTMLElement, doc: string, edited: (text: string) => void): EditorView {
  return new EditorView({
    parent,
    doc,
    extensions: [
      lineNumbers(),
      history(),
      placeholder(EMPTY),
      glossary,
      lit,
      colours,
      autocompletion({ override: [complete], icons: false }),
      // Otherwise Tab leaves the editor, as it must for those with no pointer.
      Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }])),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Puzzle", tabindex: "0" }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(fromElsewhere))) {
          edited(state.doc.toString());
        }
      }),
    ],
  });
}

/** Takes in what another tab has written. */
export function follow(view: EditorView, text: string) {
  const { doc } = view.state;
  if (doc.toString() === text) return;
  view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: fromElsewhere.of(true) });
}

/** Selects the span, or puts other words in its place. */
export function goTo(view: EditorView, { start, end }: Span, insert?: string) {
  const changes = insert === undefined ? [] : { from: start, to: end, insert };
  const selection = insert === undefined ? { anchor: start, head: end } : { anchor: start + insert.length };
  view.focus();
  view.dispatch({ changes, selection, scrollIntoView: true });
}

/** Puts the text on a line of its own, after the line of `at` or the cursor, or else the last. */
export function addLine(view: EditorView, text: string, at = view.state.selection.main.head) {
  const line = view.state.doc.lineAt(at || view.state.doc.length);
  goTo(view, { start: line.to, end: line.to }, line.length ? `\n${text}` : text);
}
