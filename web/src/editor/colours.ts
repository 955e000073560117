/** Highlighting. It is only a reading aid: the engine alone decides what a text means. */
import type { Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Glossary } from "../../generated/bridge";
import { glossary } from "./knowledge";

const WORD = /[\p{L}\p{N}_]+/gu;
const LONGEST = 5; // words in a name
const HEAD =
  /^\s*(?:(?:people|seating|each|unknown|group|list|cast)\b[^:."]*:|(?:use|let|show|known|unknown)\s)/i;
const LOGIC =
  "not no none nobody neither nor and or but either both if then unless only when exactly least most than";

function kindsIn({ names, words, forms }: Glossary): Map<string, string> {
  const kinds = { logic: LOGIC.split(" "), word: [...words, ...forms], name: names };
  return new Map(
    Object.entries(kinds).flatMap(([kind, all]) => all.map((each) => [each.toLowerCase(), kind])),
  );
}

function* pieces(line: string, kinds: Map<string, string>): Generator<[number, number, string]> {
  if (line.startsWith("??")) return yield [0, line.length, "unread"];
  const code = line.split("#", 1)[0] ?? "";
  const head = HEAD.exec(code)?.[0].length ?? 0;
  if (head) yield [0, head, "head"];
  const words = [...code.matchAll(WORD)];
  let done = head;
  for (const [index, { index: from }] of words.entries()) {
    if (from < done) continue;
    const ends = words.slice(index, index + LONGEST).map((each) => each.index + each[0].length);
    const kindTo = (to: number) => kinds.get(code.slice(from, to).toLowerCase());
    const to = ends.findLast(kindTo);
    if (!to) continue;
    yield [from, to, kindTo(to) ?? ""];
    done = to;
  }
  if (code.length < line.length) yield [code.length, line.length, "comment"];
}

function coloured(view: EditorView, kinds: Map<string, string>): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  for (const visible of view.visibleRanges) {
    let start = visible.from;
    for (const line of view.state.sliceDoc(visible.from, visible.to).split("\n")) {
      for (const [from, to, kind] of pieces(line, kinds)) {
        ranges.push(Decoration.mark({ class: `tok-${kind}` }).range(start + from, start + to));
      }
      start += line.length + 1;
    }
  }
  return Decoration.set(ranges, true);
}

export const colours = ViewPlugin.define(
  (view) => {
    let kinds = kindsIn(view.state.field(glossary));
    return {
      decorations: coloured(view, kinds),
      update({ state, startState, docChanged, viewportChanged }: ViewUpdate) {
        const learnt = state.field(glossary) !== startState.field(glossary);
        if (learnt) kinds = kindsIn(state.field(glossary));
        if (learnt || docChanged || viewportChanged) this.decorations = coloured(view, kinds);
      },
    };
  },
  { decorations: (plugin) => plugin.decorations },
);
