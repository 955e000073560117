import { deflateSync } from "node:zlib";
import { example, expect, knights, PAIR, PAIR_ANSWER, reason, test } from "./workbench";

const MINE = knights("Cy, Di", "Cy: Di is a knave.");
const fragment = (mode: string, title: string, text: string) =>
  `#v1.${mode}.${deflateSync(JSON.stringify({ title, text })).toString("base64url")}`;

test("work survives a reload, and a link never overwrites it", async ({ site, page }) => {
  await site.visit(MINE);
  await page.reload();
  await site.expectText(MINE);
  await page.goto(site.host.url + fragment("write", "Theirs", PAIR));
  await site.expectText(PAIR);
  await site.write(`${PAIR}\n# changed`);
  await site.press("My puzzles", /^Toll gate/);
  await site.expectText(MINE);
  await site.press("My puzzles", /^Theirs/);
  await site.expectText(`${PAIR}\n# changed`);
});

test("links hold the whole puzzle, and the host never sees it", async ({ site, page }) => {
  const text = `${PAIR}\n# żółw 🐢`;
  await site.visit(text);
  const [edit, play] = [await site.link("edit"), await site.link("play")];
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(play);
  await expect(page.getByText("0 of 2 found")).toBeVisible();
  await expect(page.locator("body")).not.toHaveText(PAIR_ANSWER);
  await expect(site.editor).toBeHidden();
  await page.goto(edit);
  await site.expectText(text);
  expect(site.host.log.filter((line) => !/^GET \/some\/path\/[\w./-]{0,70}$/.test(line))).toEqual([]);
});

test("saved work of version 1 opens, and other records are left alone", async ({ site, page }) => {
  const marks = [{ name: "Ann.kind", value: "knave", holds: true }];
  const records = {
    "reason.work.1-2": JSON.stringify({
      version: 1,
      id: "1-2",
      title: "Old",
      text: PAIR,
      mode: "play",
      marks,
      changed: 5,
      own: true,
    }),
    "reason.work.3-4": '{"version": 2, "id": "3-4"}',
    "reason.work.5-6": '{"vers',
  };
  await site.visit();
  await page.evaluate((all) => void Object.assign(localStorage, all), records);
  await page.goto("about:blank");
  await site.visit();
  await expect(page.getByText("1 of 2 found")).toBeVisible();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(records);
});

test("a broken link gets a message, and loses no text", async ({ site, page }) => {
  await site.visit(MINE);
  const whole = fragment("write", "Theirs", PAIR);
  for (const [bad, words] of [
    [whole.slice(0, -9), "broken"],
    ["#v1.play.", "broken"],
    [fragment("write", "Vast", "a".repeat(20e6)), "broken"],
    [whole.replace("v1", "v2"), "newer"],
  ] as const) {
    await page.goto(site.host.url + bad);
    await expect(page.getByRole("alert")).toContainText(words);
    await site.expectText(MINE);
    await site.press("Dismiss");
  }
});

test("a full store gets a message, and loses no text", async ({ site, page }) => {
  await site.visit();
  await page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await site.write(PAIR);
  await expect(page.getByRole("alert")).toContainText("not saved");
  await expect(site.status).toHaveText(PAIR_ANSWER);
  expect((await site.download("Save as a file")).text).toBe(PAIR);
  await page.evaluate(() => localStorage.clear());
  await site.write(MINE);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("two tabs on one puzzle follow each other", async ({ site, context }) => {
  await site.visit(MINE);
  const other = await context.newPage();
  await other.goto(site.host.url);
  await expect(other.getByRole("textbox")).toContainText("Cy: Di");
  await site.write(PAIR);
  await expect(other.getByRole("status")).toHaveText(PAIR_ANSWER);
});

test("files are opened as people save them", async ({ site, page }) => {
  await site.visit();
  for (const [name, text] of Object.entries({
    windows: `\ufeff${PAIR.replaceAll("\n", "\r\n")}`,
    mac: PAIR.replaceAll("\n", "\r"),
  })) {
    await site.upload(`${name}.puzzle`, Buffer.from(text));
    await expect(site.button(name)).toBeVisible();
    await expect(site.status).toHaveText(PAIR_ANSWER);
    expect(await site.download("File", "Save as a file")).toEqual({ name: `${name}.puzzle`, text: PAIR });
  }
  for (const [bytes, words] of [
    [Buffer.from(`\ufeff${MINE}`, "utf16le"), "not UTF-8"],
    [Buffer.alloc(1_000_001, "a"), "over 1 MB"],
  ] as const) {
    await site.upload("bad.puzzle", bytes);
    await expect(page.getByRole("alert")).toContainText(words);
    await site.expectText(PAIR);
  }
});

test("the picture and the CNF are the command's, and the worksheet has the clues", async ({ site }) => {
  await site.visit(example("campfire.puzzle"));
  expect((await site.download("File", "Download the picture")).text).toBe(
    reason("draw", "examples/campfire.puzzle"),
  );
  expect((await site.download("File", "Download the CNF")).text).toBe(
    reason("cnf", "examples/campfire.puzzle"),
  );
  expect((await site.download("File", "Download the worksheet")).text).toContain("Dov is a villager");
});

test("text that arrives by link stays text", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)><b id=planted>";
  const planted = page.locator('#planted, img[src="x"]');
  await page.goto(site.host.url + fragment("write", markup, `${PAIR}\nBen: ${markup} is a knave.`));
  await expect(site.status).toContainText("No answer yet");
  await expect(site.button(markup)).toBeVisible();
  await page.locator(".cm-lintRange-error").first().hover();
  await expect(page.locator(".cm-diagnostic")).toBeVisible();
  await expect(planted).toHaveCount(0);

  await page.goto(
    site.host.url + fragment("write", markup, `2 0 2\nAnn\nBen\nAnn: I am guilty.\nBen: ${markup}`),
  );
  await expect(page.locator(".remarks")).toContainText(markup);
  await expect(planted).toHaveCount(0);
  await site.press("Play");
  await expect(page.getByRole("heading", { name: markup })).toBeVisible();
  await expect(planted).toHaveCount(0);
  expect((await site.download("Download as a worksheet")).text).not.toContain("<img src=x");
});
