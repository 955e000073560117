/** Opening, saving and converting, with their failures told as notices. */
import { call } from "../engine/client";
import type { Takes } from "../engine/protocol";
import { edit, open, work } from "../keeping/desk";
import { download, textOf } from "../keeping/files";
import { fresh } from "../keeping/work";
import { notify } from "../notices";

const EXTENSIONS = { sheet: "html", svg: "svg", cnf: "cnf" };

const tell = (error: Error) => notify(error.message);

/** Opens it beside the visitor's other puzzles, and saves it. */
export function adopt(title: string, text: string) {
  open(fresh(title, text));
  edit({});
}

export function openFile(file: File) {
  textOf(file).then((text) => adopt(file.name.replace(/\.[^.]*$/, "") || file.name, text), tell);
}

export function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && openFile(input.files[0]);
  input.click();
}

/** The command takes any `.puzzle` file to be in that language, and works out the format of a `.txt`. */
export function saveFile() {
  const { title, text } = work.value;
  download(title, /^\s*(people|cast of \S+|unknown \S+)\s*:/im.test(text) ? "puzzle" : "txt", text);
}

export function exportFile(kind: keyof typeof EXTENSIONS, supposed: Takes<"export">["supposed"] = []) {
  const { title, text } = work.value;
  call("export", { text, supposed, kind, title }).then(
    (made) => download(title, EXTENSIONS[kind], made),
    tell,
  );
}

/** The original stays as it is. */
export function convert() {
  const { title, text } = work.value;
  call("convert", { text }).then((made) => adopt(`${title} (converted)`, made), tell);
}
