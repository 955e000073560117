/** The editor, and beside it what the engine makes of the text. */
import type { EditorView } from "@codemirror/view";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Span } from "../../generated/bridge";
import { content } from "../content";
import { addLine, createEditor, follow, goTo } from "../editor/editor";
import { annotate, light } from "../editor/knowledge";
import { useCall, useLast } from "../engine/hooks";
import { edit, work } from "../keeping/desk";
import { AnswerCard } from "./AnswerCard";
import { dialog } from "./dialogs";
import { Explore } from "./Explore";
import { Forms } from "./Forms";
import { chooseFile, exportFile, saveFile } from "./filing";
import { type Claim, Lighting } from "./inquiry";
import { closeDialog, Icon, Menu } from "./parts";

const TYPING_MS = 30;

export function Write() {
  const { text, title } = work.value;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [formsOpen, setFormsOpen] = useState(false);
  const [suppositions, setSuppositions] = useState({ text, claims: [] as Claim[] });
  const supposed = suppositions.text === text ? suppositions.claims : [];
  const suppose = (claims: Claim[]) => setSuppositions({ text, claims });

  const blank = !text.trim();
  const worked = text === content.welcome.text && !supposed.length ? content.worked : undefined;
  const result = useCall("analyse", blank ? null : { text, supposed }, TYPING_MS);
  const analysis = worked ?? result.value;
  const lastAnswer = useLast(analysis?.answer);

  useLayoutEffect(() => {
    view.current = createEditor(host.current as HTMLElement, text, (typed) => {
      setSuppositions({ text: typed, claims: [] });
      edit({ text: typed });
    });
    if (blank) view.current.focus();
    return () => view.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    if (view.current) follow(view.current, work.peek().text);
  }, [text]);
  // The editor may be a keystroke ahead of what is being rendered, and places mean nothing in another text.
  const withEditor = (act: (view: EditorView) => void) => {
    if (view.current?.state.doc.toString() === text) act(view.current);
  };
  useLayoutEffect(() => withEditor((editor) => analysis && annotate(editor, analysis)), [analysis]);
  const lighting = useCallback((spans: Span[]) => withEditor((editor) => light(editor, spans)), [text]);

  const pickForm = (sentence: string) => {
    closeDialog();
    withEditor((editor) => addLine(editor, sentence));
  };
  const files = {
    "Open a file…": chooseFile,
    "Save as a file": saveFile,
    "Download the worksheet": () => exportFile("sheet"),
    "Download the picture": () => exportFile("svg", supposed),
    "Download the CNF": () => exportFile("cnf", supposed),
  };
  return (
    <div class="columns">
      <section class="card source" aria-label="The text">
        <div class="bar">
          <h2>
            <button
              type="button"
              class="quiet title"
              title="Rename"
              onClick={() => (dialog.value = "rename")}
            >
              <span>{title}</span> <Icon name="pen" />
            </button>
          </h2>
          <button type="button" class="quiet" aria-label="Sentence forms" onClick={() => setFormsOpen(true)}>
            <Icon name="book" /> <span class="if-room">Sentence forms</span>
            <span class="if-narrow">Forms</span>
          </button>
          <Menu label="File" items={files} />
        </div>
        <div class="editor" ref={host} />
      </section>
      <div class="results">
        <Lighting.Provider value={lighting}>
          <AnswerCard
            blank={blank}
            analysis={analysis}
            last={result.last}
            failure={result.failure}
            supposed={supposed}
            onSuppose={suppose}
            onGo={(span, insert) => withEditor((editor) => goTo(editor, span, insert))}
          />
          {lastAnswer && !blank && (
            <Explore
              asked={{ text, supposed }}
              answer={lastAnswer}
              stale={!analysis?.answer}
              onSuppose={suppose}
              onAdd={(lines) => withEditor((editor) => addLine(editor, lines, text.length))}
            />
          )}
        </Lighting.Provider>
      </div>
      {formsOpen && <Forms onPick={pickForm} onClose={() => setFormsOpen(false)} />}
    </div>
  );
}
