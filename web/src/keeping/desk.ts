/**
 * The puzzle that is open. Opening one never replaces another: it goes on the shelf, under its own key, when it is
 * first changed. Until then the tab's history holds it, for Reload and Back.
 */
import { signal } from "@preact/signals";
import { content } from "../content";
import { notify } from "../notices";
import { workIn } from "./links";
import { packed, shelve, shelved, unpacked, unshelve } from "./shelf";
import { fresh, type Work } from "./work";

export const work = signal<Work>(home());
/** Changes that the store had no room for, by id. They last as long as the page. */
export const unsaved = signal<Record<string, Work>>({});

function home(): Work {
  return shelved().find((each) => each.own) ?? fresh(content.welcome.title, content.welcome.text);
}

export function everything(): Work[] {
  return [...Object.values(unsaved.value), ...shelved().filter((each) => !unsaved.value[each.id])];
}

/** The saved copy of the same puzzle, if there is one, so that a game goes on where it was left. */
function resumed(wanted: Work): Work {
  const saved = everything();
  const same = (each: Work) => each.text === wanted.text && each.title === wanted.title;
  return {
    ...(saved.find((each) => each.id === wanted.id) ?? saved.find(same) ?? wanted),
    mode: wanted.mode,
  };
}

const bare = () => location.href.split("#")[0];

export function open(wanted: Work) {
  work.value = resumed(wanted);
  history.pushState(packed(work.value), "", bare());
}

export function turnTo(mode: Work["mode"]) {
  work.value = { ...work.value, mode };
  history.replaceState(packed(work.value), "");
  if (everything().some((each) => each.id === work.value.id)) save(work.value);
}

export function edit(change: Partial<Pick<Work, "text" | "title">>) {
  const marks = change.text === undefined ? work.value.marks : [];
  work.value = { ...work.value, ...change, marks, own: true, changed: Date.now() };
  if (location.hash) history.replaceState(packed(work.value), "", bare());
  save(work.value);
}

export function setMarks(marks: Work["marks"]) {
  work.value = { ...work.value, marks, changed: Date.now() };
  save(work.value);
}

export function save(changed: Work) {
  const { [changed.id]: before, ...others } = unsaved.value;
  if (!shelve(changed)) unsaved.value = { ...others, [changed.id]: changed };
  else if (before) unsaved.value = others;
}

export function discard(old: Work) {
  const { [old.id]: held, ...others } = unsaved.value;
  unsaved.value = others;
  if (!held || shelved().some((each) => each.id === old.id)) unshelve(old);
  Object.values(others).forEach(save);
  if (old.id === work.value.id) open(home());
}

/** Opens what the address and the history say. */
export async function arrive() {
  const [fragment, visited] = [location.hash, unpacked(history.state)];
  let wanted = visited ?? work.value;
  if (fragment && !visited) {
    try {
      wanted = await workIn(fragment);
    } catch (error) {
      notify((error as Error).message);
      history.replaceState(packed(wanted), "", bare());
    }
    if (location.hash && location.hash !== fragment) return;
  }
  work.value = resumed(wanted);
  history.replaceState(packed(work.value), "");
}

addEventListener("popstate", arrive);
addEventListener("storage", ({ newValue }) => {
  const theirs = unpacked(newValue);
  if (theirs?.id === work.value.id && !unsaved.value[theirs.id])
    work.value = { ...theirs, mode: work.value.mode };
});
addEventListener("beforeunload", (event) => {
  if (Object.keys(unsaved.value).length) event.preventDefault();
});
