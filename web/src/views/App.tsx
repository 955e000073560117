import { useEffect } from "preact/hooks";
import { loading, longAtWork, stop } from "../engine/client";
import { open, turnTo, unsaved, work } from "../keeping/desk";
import { fresh } from "../keeping/work";
import { notice } from "../notices";
import { worksOffline } from "../offline";
import { Dialogs, dialog } from "./dialogs";
import { openFile, saveFile } from "./filing";
import { Play } from "./Play";
import { Close, Icon, Switch } from "./parts";
import { Write } from "./Write";

export function App() {
  const { id, mode, title } = work.value;
  useEffect(() => {
    document.title = `${title} · reason`;
  }, [title]);
  return (
    <>
      <Header />
      <Notices />
      <main onDragOver={allowFiles} onDropCapture={dropFile}>
        {mode === "play" ? <Play key={id} /> : <Write key={id} />}
      </main>
      <footer>
        <span>Solved in your browser: no puzzle leaves this machine.</span>
        {worksOffline.value && <span>Works offline.</span>}
      </footer>
      <Activity />
      <Dialogs />
    </>
  );
}

function allowFiles(event: DragEvent) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

function dropFile(event: DragEvent) {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  openFile(file);
}

function Header() {
  const { mode } = work.value;
  const blank = () => open(fresh("Untitled", ""));
  return (
    <header>
      <h1>
        <img src="./icon.svg" alt="" width="26" height="26" />
        reason
      </h1>
      <Switch label="Mode" choices={{ write: "Write", play: "Play" }} chosen={mode} onChoose={turnTo} />
      <nav aria-label="Puzzles">
        <button
          type="button"
          class="quiet"
          onClick={mode === "play" ? () => (dialog.value = "invent") : blank}
        >
          <Icon name="plus" /> {mode === "play" ? "New puzzle" : "New"}
        </button>
        <button type="button" class="quiet" onClick={() => (dialog.value = "gallery")}>
          <Icon name="grid" /> Examples
        </button>
        <button type="button" class="quiet" onClick={() => (dialog.value = "shelf")}>
          <Icon name="folder" /> My puzzles
        </button>
      </nav>
      <button type="button" class="share" onClick={() => (dialog.value = "share")}>
        <Icon name="link" /> Share
      </button>
    </header>
  );
}

function Notices() {
  const shown = notice.value;
  return (
    <>
      {Object.keys(unsaved.value).length > 0 && (
        <div class="notice" role="alert">
          <p>
            This browser’s storage is full or turned off, so your changes are not saved. Keep this page open.
          </p>
          <button type="button" onClick={saveFile}>
            Save as a file
          </button>
        </div>
      )}
      {shown && (
        <div class="notice" role="alert">
          <p>{shown.words}</p>
          {shown.action && (
            <button
              type="button"
              onClick={() => {
                notice.value = null;
                shown.action?.run();
              }}
            >
              {shown.action.label}
            </button>
          )}
          <Close label="Dismiss" onClick={() => (notice.value = null)} />
        </div>
      )}
    </>
  );
}

function Activity() {
  const part = loading.value;
  if (part !== null) {
    return (
      <aside class="activity" aria-label="Engine">
        <span>{part < 1 ? "Loading the engine" : "Starting the engine"}</span>
        <progress aria-label="The engine’s progress" value={0.9 * part} />
      </aside>
    );
  }
  if (!longAtWork.value) return null;
  return (
    <aside class="activity" aria-label="Engine">
      <span class="spinner" />
      <span>Still working</span>
      <button type="button" onClick={stop}>
        Stop
      </button>
    </aside>
  );
}
