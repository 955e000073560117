/** The site as a visitor handles it. Any test fails on a script error, a breach of the policy or a request elsewhere. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import { Host } from "./host";

export const PROJECT = fileURLToPath(new URL("../../", import.meta.url));

export const example = (file: string) => readFileSync(`${PROJECT}examples/${file}`, "utf8");

/** What the command prints. */
export function reason(...words: string[]): string {
  return execFileSync(`${PROJECT}.venv/bin/reason`, words, { cwd: PROJECT, encoding: "utf8" });
}

export const knights = (people: string, ...lines: string[]) =>
  [
    `people: ${people}`,
    "each has a kind: knight, knave",
    "Knights tell the truth. Knaves lie.",
    ...lines,
  ].join("\n");

export class Workbench {
  readonly editor;
  readonly status;
  readonly lit;

  constructor(
    readonly page: Page,
    readonly host: Host,
  ) {
    this.editor = page.getByRole("textbox", { name: "Puzzle" });
    this.status = page.getByRole("status");
    this.lit = page.locator("mark");
  }

  async visit(text?: string) {
    await this.page.goto(this.host.url);
    if (text !== undefined) await this.write(text);
  }

  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await (text ? this.page.keyboard.insertText(text) : this.page.keyboard.press("Delete"));
  }

  async expectText(text: string) {
    await expect(this.editor.locator(".cm-line")).toHaveText(text.split("\n"));
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names: (string | RegExp)[]) {
    for (const name of names) await this.button(name).click();
  }

  async download(...names: string[]): Promise<{ name: string; text: string }> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(...names)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  async upload(name: string, bytes: Buffer) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("File", "Open a file…"),
    ]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: bytes });
  }

  async link(purpose: "play" | "edit"): Promise<string> {
    await this.press("Share");
    const field = this.page.getByRole("textbox", { name: `Link to ${purpose}` });
    await expect(field).toHaveValue(/#/);
    const link = await field.inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }
}

export const test = base.extend<{ site: Workbench }>({
  site: async ({ page, context }, use) => {
    const [host, faults] = [new Host(), [] as string[]];
    await host.start();
    context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    context.on(
      "console",
      (line) => /Content Security Policy|Traceback/.test(line.text()) && faults.push(line.text()),
    );
    context.on("request", (request) => {
      if (!(request.url().startsWith(host.url) || /^(blob|data):/.test(request.url())))
        faults.push(request.url());
    });
    await use(new Workbench(page, host));
    host.stop();
    expect(faults).toEqual([]);
  },
});

export { expect };

/** Ann is a knave and Ben a knight. */
export const PAIR = knights("Ann, Ben", "Ann: Ann and Ben are knaves.");
export const PAIR_ANSWER = /Ann is a knave.*Ben is a knight/;

/** One pigeon too many, put so that no sum shows it. No visitor will see its answer. */
export const ENDLESS = [
  "people: P1 to P16",
  "each has a hole: H1 to H15",
  ...Array.from({ length: 16 }, (_, a) =>
    Array.from({ length: a }, (_, b) => `P${a + 1} and P${b + 1} do not have the same hole.`),
  ).flat(),
].join("\n");
