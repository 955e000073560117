import { useState } from "preact/hooks";
import { content } from "../content";
import { Dialog, Words } from "./parts";

/** The card of sentence forms. */
export function Forms({ onPick, onClose }: { onPick: (sentence: string) => void; onClose: () => void }) {
  const [query, setQuery] = useState("");
  const wanted = query.toLowerCase().split(/\s+/);
  const forms = content.forms.filter(({ group, sentence, meaning }) =>
    wanted.every((word) => `${group} ${sentence} ${meaning}`.toLowerCase().includes(word)),
  );
  return (
    <Dialog title="Sentence forms" wide onClose={onClose}>
      <div class="search">
        <input
          type="search"
          autofocus
          aria-label="Search the forms"
          placeholder="Search: exactly, neighbour, lying…"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <p class="soft" aria-live="polite">
          {forms.length
            ? "Pick one to add it to your puzzle, then put in your own names."
            : "No form has those words."}
        </p>
      </div>
      {[...new Set(forms.map((each) => each.group))].map((group) => (
        <section key={group} class="forms">
          <h3 class="label">{group}</h3>
          {forms
            .filter((each) => each.group === group)
            .map(({ sentence, meaning }) => (
              <button key={sentence} type="button" class="quiet" onClick={() => onPick(sentence)}>
                <code>{sentence}</code>
                <small>
                  <Words text={meaning} />
                </small>
              </button>
            ))}
        </section>
      ))}
    </Dialog>
  );
}
