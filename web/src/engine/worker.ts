/** Runs the engine's wheel under Pyodide, and answers one request at a time. */
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import runtime from "pyodide/pyodide.asm.wasm?url";
import { info } from "pyodide/pyodide-lock.json";
import engine from "../../generated/engine.zip?url";
import networkx from "../../generated/networkx.zip?url";
import numpy from "../../generated/numpy.zip?url";
import stdlib from "../../generated/stdlib.zip?url";
import { type Message, NO_DOWNLOAD, type Request } from "./protocol";

const URLS = { runtime, stdlib, engine, networkx, numpy };
type Part = keyof typeof URLS;
declare const BYTES: Record<Part, number>;
const SILENCE_MS = 60_000;

class DownloadError extends Error {}

const send = (message: Message) => postMessage(message);

/** Pyodide waits for ever if a download of its own fails, so it is handed files that are whole. */
async function download(part: Part, arrived?: (bytes: number) => void): Promise<Blob> {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), SILENCE_MS);
  let timer = watch();
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      clearTimeout(timer);
      timer = watch();
      arrived?.(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const blob = await fetch(URLS[part], { signal: stalled.signal })
    .then((response) => new Response(response.body?.pipeThrough(counter)).blob())
    .catch(() => null);
  clearTimeout(timer);
  if (blob?.size !== BYTES[part]) throw new DownloadError();
  return blob;
}

async function start() {
  let arrived = 0;
  const counted = (part: Part) =>
    download(part, (bytes) => {
      arrived += bytes;
      send({ kind: "loading", part: arrived / (BYTES.runtime + BYTES.stdlib + BYTES.engine) });
    });
  const [wasm, library, wheel] = await Promise.all([
    counted("runtime"),
    counted("stdlib"),
    counted("engine"),
  ]);
  const python = await loadPyodide({
    createPyodideModule,
    // Pyodide adds the file's name, which after a "#" makes no difference.
    indexURL: `${URL.createObjectURL(new Blob([wasm], { type: "application/wasm" }))}#`,
    stdLibURL: URL.createObjectURL(library),
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  const install = async (archive: Blob) => python.unpackArchive(await archive.arrayBuffer(), "zip");
  await install(wheel);
  const call: (name: string, json: string) => string = python.pyimport("bridge").call;
  const absent = new Set<Part>(["networkx", "numpy"]);

  async function answer(request: Request): Promise<Message> {
    const reply = JSON.parse(call(request.name, request.json));
    if (!("needs" in reply)) return reply;
    if (!absent.delete(reply.needs)) throw new Error(`there is no module ${reply.needs}`);
    await install(await download(reply.needs));
    return answer(request);
  }

  self.onmessage = ({ data }: MessageEvent<Request>) => answer(data).then(send, fail);
  send({ kind: "ready" });
}

function fail(error: unknown) {
  if (error instanceof DownloadError) return send({ kind: "broken", words: NO_DOWNLOAD });
  console.error(error);
  const cause = String(error).trim().split("\n").at(-1);
  send({ kind: "broken", words: `The engine failed (${cause}). Your text is safe.` });
}

start().catch(fail);
