/** A whole puzzle in a link's fragment, which no server is sent: `#v1.play.DATA`. */
import { fresh, MAX_BYTES, type Mode, TOO_LARGE, type Work } from "./work";

const BROKEN = "This link is broken. It may have been cut short when it was copied, so ask for it again.";
const NEWER = "This link was made by a newer workbench. Reload the page while online, then open it again.";

class LinkError extends Error {}

export async function linkTo({ title, text }: Work, mode: Mode): Promise<string> {
  if (new Blob([text]).size > MAX_BYTES) throw new LinkError(`This puzzle ${TOO_LARGE}`);
  const deflated = new Blob([JSON.stringify({ title, text })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.href.split("#")[0]}#v1.${mode}.${data}`;
}

/** Throws words for the visitor if the fragment holds no puzzle. */
export async function workIn(fragment: string): Promise<Work> {
  if (Number(/^#v(\d+)\./.exec(fragment)?.[1]) > 1) throw new LinkError(NEWER);
  try {
    const [, mode, data = ""] = /^#v1\.(write|play)\.([\w-]+)/.exec(fragment) ?? [];
    const { title, text } = await inflated(data).json();
    if (typeof title !== "string" || typeof text !== "string") throw new TypeError();
    if (text.length > MAX_BYTES) throw new RangeError();
    return fresh(title, text, mode as Mode);
  } catch {
    throw new LinkError(BROKEN);
  }
}

/** A short link can hold a vast text, so this stops past what JSON can make of the largest puzzle. */
function inflated(data: string): Response {
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let room = 7 * MAX_BYTES;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      room -= chunk.length;
      if (room < 0) throw new RangeError();
      onward.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  );
}
