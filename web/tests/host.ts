/** A plain file host on localhost, with no special headers. It serves the built site under a path. */
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const DIST = new URL("../dist/", import.meta.url);
const PATH = "/some/path/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Host {
  url = "";
  /** Every request's method and address. */
  log: string[] = [];
  /** What to send for a file. Null drops the connection. */
  alter: (name: string, data: Buffer) => Buffer | string | null | Promise<Buffer> = (_, data) => data;

  private server = createServer(async ({ method, url = "" }, response) => {
    this.log.push(`${method} ${url}`);
    const name = url.slice(PATH.length).split("?")[0] || "index.html";
    const data = url.startsWith(PATH) && (await readFile(new URL(name, DIST)).catch(() => null));
    const body = data && (await this.alter(name, data));
    if (!data) response.writeHead(404).end();
    else if (body === null) response.destroy();
    else
      response
        .writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" })
        .end(body);
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
