import { example, expect, knights, PAIR, PAIR_ANSWER, reason, test } from "./workbench";

test("the first screen has a worked example and the engine's progress, before the engine", async ({
  site,
  page,
}) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  site.host.alter = (name, data) => (name.endsWith(".wasm") ? held.then(() => data) : data);
  await site.visit();
  await expect(site.editor).toContainText("people:");
  await expect(site.status).toContainText("is the knight");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await site.write(PAIR);
  await expect(site.status).toBeEmpty();
  release();
  await expect(site.status).toHaveText(PAIR_ANSWER);
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("an error is underlined in place, with a fix", async ({ site, page }) => {
  await site.visit(`${PAIR}  # 🐺🐺\nBen: Ann is a knaev.`);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("knaev");
  await expect(site.status).toContainText("No answer yet");
  await expect(page.getByText("Out of date")).toBeVisible();
  await site.press("Use “knave”");
  await expect(site.status).toHaveText(PAIR_ANSWER);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("names and words are coloured and completed", async ({ site, page }) => {
  await site.visit(knights("Annabel, Ben", "Annabel: Ben is a knave.", ""));
  await expect(page.locator(".tok-name")).toHaveText(["Annabel", "Ben", "Annabel", "Ben"]);
  for (const [typed, offered] of [
    ["Ann", "Annabel"],
    [" is a kni", "knight"],
  ] as const) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: offered }).click();
  }
  await page.keyboard.type(".");
  await expect(site.status).toHaveText(/Annabel is a knight.*Ben is a knave/);
});

test("open values have their shares", async ({ site, page }) => {
  await site.visit(example("two-seers.puzzle"));
  await expect(page.getByText("3 worlds")).toBeVisible();
  await expect(page.locator('[data-name="Sol.role"] .open')).toHaveText(["wolf 67%", "seer 33%"]);
});

test("the picture and the author's check", async ({ site, page }) => {
  await site.visit(`${PAIR}\nBen is a knight or a knave.`);
  await site.press("Picture");
  await expect
    .poll(() => page.locator(".picture").evaluate((img: HTMLImageElement) => img.naturalWidth))
    .toBeGreaterThan(50);
  await site.press("Check");
  await expect(page.getByRole("heading", { name: "Spare clues" })).toBeVisible();
  await page
    .getByRole("button", { name: /Ben is a knight or a knave/ })
    .first()
    .click();
  await expect(site.lit).toHaveText("Ben is a knight or a knave");
});

test("the check offers a line that settles an open puzzle", async ({ site, page }) => {
  await site.visit(knights("Ann, Ben", "Ann: Ben is a knave."));
  await site.press("Check");
  await site
    .button(/^Add: /)
    .first()
    .click();
  await expect(page.locator(".answer .badge")).toHaveText("One world");
});

test("a phrase is completed, slot by slot", async ({ site, page }) => {
  await site.visit(`${PAIR}\nlet X, Y be people\n"X resembles Y" means X and Y have the same kind.\n`);
  await expect(site.status).toHaveText(PAIR_ANSWER);
  await page.keyboard.type("Ann rese");
  await page.getByRole("option", { name: "resembles Y" }).click();
  await page.keyboard.type("Ben.");
  await expect(site.status).toContainText("cannot all hold");
});

test("a pasted story is read, shows what was passed over, and converts", async ({ site, page }) => {
  const story = `It was raining. ${example("island.txt")}`;
  await site.visit(story);
  await expect(site.status).toHaveText(reason("solve", "examples/island.txt").split("\n")[0] ?? "");
  await expect(page.locator(".cm-lintRange-hint")).toHaveText("It was raining.");
  await expect(page.locator(".remarks")).toContainText("It was raining.");
  await site.press("Convert to .puzzle text");
  await expect(site.editor).toContainText("Quinn: Orla is a fool.");
  await expect(site.status).toContainText(/Orla is a fool/);
  await page.goBack();
  await site.expectText(story);
});

test("a story with a sentence that is not read converts, with that one marked", async ({ site, page }) => {
  const unread = "Orla whispers that Piet is a sage on rainy days.";
  await site.visit(`${example("island.txt")}\n${unread}`);
  await expect(site.status).toContainText("No answer yet");
  await site.press("Convert to .puzzle text");
  await expect(site.editor).toContainText("Quinn: Orla is a fool.");
  await expect(page.locator(".tok-unread")).toHaveText(`?? ${unread}`);
  await expect(site.status).toContainText("No answer yet");
});

test("the card of forms is searched, and adds a sentence", async ({ site, page }) => {
  await site.visit(PAIR);
  await site.press("Sentence forms");
  const forms = page.getByRole("dialog").locator(".forms > button");
  const all = await forms.count();
  await page.getByRole("searchbox", { name: "Search the forms" }).fill("neighbour");
  await expect(forms.first()).toContainText(/neighbour/i);
  expect(await forms.count()).toBeLessThan(all / 4);
  const sentence = await forms.first().locator("> code").textContent();
  await forms.first().click();
  await site.expectText(`${PAIR}\n${sentence}`);
});
