/** The dialogs that belong to the whole page. */
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { content } from "../content";
import { discard, edit, everything, open, save, work } from "../keeping/desk";
import { linkTo } from "../keeping/links";
import { fresh, type Mode, type Work } from "../keeping/work";
import { chooseFile } from "./filing";
import { Invent } from "./Invent";
import { closeDialog, Dialog, Pending } from "./parts";

const DIALOGS = {
  gallery: { title: "Examples", View: Gallery, wide: true },
  shelf: { title: "My puzzles", View: Shelf, wide: false },
  share: { title: "Share this puzzle", View: Share, wide: false },
  rename: { title: "Rename", View: Rename, wide: false },
  invent: { title: "New puzzle", View: Invent, wide: false },
};

export const dialog = signal<keyof typeof DIALOGS | null>(null);

export function Dialogs() {
  if (!dialog.value) return null;
  const { title, wide, View } = DIALOGS[dialog.value];
  return (
    <Dialog key={title} title={title} wide={wide} onClose={() => (dialog.value = null)}>
      <View />
    </Dialog>
  );
}

function choose(chosen: Work) {
  closeDialog();
  open(chosen);
}

function Gallery() {
  const groups = [...new Set(content.examples.map((each) => each.group))];
  return groups.map((group) => (
    <section key={group}>
      <h3 class="label">{group}</h3>
      <div class="gallery">
        {content.examples
          .filter((each) => each.group === group)
          .map(({ file, title, text, taste, size }) => (
            <button
              key={file}
              type="button"
              data-file={file}
              onClick={() => choose(fresh(title, text, work.value.mode))}
            >
              <strong>{title}</strong>
              <span class="taste">{taste}</span>
              <small>{size}</small>
            </button>
          ))}
      </div>
    </section>
  ));
}

function Shelf() {
  const [deleted, setDeleted] = useState<Work[]>([]);
  const all = [...everything(), ...deleted].sort((a, b) => b.changed - a.changed);
  const toggle = (each: Work) => {
    const gone = deleted.includes(each);
    (gone ? save : discard)(each);
    setDeleted(gone ? deleted.filter((other) => other !== each) : [...deleted, each]);
  };
  const openFile = () => {
    closeDialog();
    chooseFile();
  };
  return (
    <>
      <p class="soft">Whatever you change or play is kept here, in this browser alone.</p>
      <ul class="shelf">
        {all.map((each) => (
          <li key={each.id}>
            <button
              type="button"
              class="quiet entry"
              disabled={deleted.includes(each)}
              onClick={() => choose(each)}
            >
              <strong>{each.title}</strong>
              <small>
                {new Date(each.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })} ·{" "}
                {each.own ? each.text.trim().slice(0, 80) : "played"}
              </small>
            </button>
            <button type="button" class="quiet" onClick={() => toggle(each)}>
              {deleted.includes(each) ? "Restore" : "Delete"}
              <span class="unseen"> {each.title}</span>
            </button>
          </li>
        ))}
      </ul>
      <button type="button" onClick={openFile}>
        Open a file…
      </button>
    </>
  );
}

function Share() {
  return (
    <>
      <Link
        mode="play"
        title="Link to play"
        about="They get the clues and an empty grid, with no answer in sight."
      />
      <Link mode="write" title="Link to edit" about="They get a copy of the text, with its answer." />
      <p class="soft">The whole puzzle is in the link itself. Nothing is uploaded.</p>
    </>
  );
}

function Link({ mode, title, about }: { mode: Mode; title: string; about: string }) {
  const [link, setLink] = useState<string | Error>("");
  const [copied, setCopied] = useState<boolean>();
  useEffect(() => void linkTo(work.value, mode).then(setLink, setLink), [mode]);
  if (link instanceof Error) return <Pending failure={{ words: link.message }} />;
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  };
  return (
    <section class="link">
      <h3>{title}</h3>
      <p class="soft">{about}</p>
      <div class="row">
        <input readOnly aria-label={title} value={link} onFocus={(event) => event.currentTarget.select()} />
        <button type="button" class={mode === "play" ? "primary" : ""} aria-live="polite" onClick={copy}>
          {copied ? "Copied" : "Copy"}
          <span class="unseen"> {title.toLowerCase()}</span>
        </button>
      </div>
      {copied === false && (
        <p role="alert">The browser would not copy it. Select the link and copy it yourself.</p>
      )}
    </section>
  );
}

function Rename() {
  const [title, setTitle] = useState(work.value.title);
  return (
    <form method="dialog" class="row" onSubmit={() => edit({ title: title.trim() || "Untitled" })}>
      <input
        aria-label="Title"
        autofocus
        maxLength={80}
        value={title}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => setTitle(event.currentTarget.value)}
      />
      <button type="submit" class="primary">
        Rename
      </button>
    </form>
  );
}
