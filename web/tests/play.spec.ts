import { example, expect, knights, test } from "./workbench";

test("a mark follows, is wrong or cannot be known, and marks survive a reload", async ({ site, page }) => {
  await site.visit(example("campfire.puzzle"));
  await site.press("Play", "Mark as so: Cal is a villager");
  await expect(site.status).toContainText("That is wrong");
  await site.press("Mark as so: Dov is a wolf");
  await expect(site.status).toContainText("cannot be known");
  await expect(page.locator(".chip.settled")).toHaveCount(0);
  await site.press("Mark as so: Cal is a wolf");
  await expect(site.status).toContainText("That follows");
  await page.reload();
  await expect(page.getByText("1 of 2 found")).toBeVisible();
  await site.press("Rule out", "Rule out: Bex is a villager");
  await expect(site.status).toContainText("Solved!");
});

test("a hint has three strengths", async ({ site }) => {
  await site.visit(example("campfire.puzzle"));
  await site.press("Play", "Hint");
  await expect(site.lit).toHaveText(["Dov is a villager.", "Cal is a wolf."]);
  await expect(site.status).not.toContainText("Cal is a wolf.");
  await site.press("Stronger hint");
  await expect(site.status).toContainText("Cal");
  await expect(site.status.locator(".reason")).toHaveCount(0);
  await site.press("Show the reasoning");
  await expect(site.status.locator(".reason").first()).toBeVisible();
  await site.press("Mark it for me");
  await expect(site.button("Found: Cal is a wolf")).toBeVisible();
});

test("a new puzzle of each kind is made, and hints lead to its end", async ({ site, page }) => {
  test.slow();
  await site.visit();
  await site.press("Play", "New puzzle");
  const kinds = await page.getByRole("option").allTextContents();
  expect(kinds.length).toBeGreaterThan(3);
  for (const kind of kinds) {
    await page.getByRole("combobox", { name: "Kind" }).selectOption(kind);
    await page.getByRole("slider").fill("4");
    await site.press("Medium", "Make a puzzle");
    await expect(page.getByRole("heading", { name: `${kind} (medium)` })).toBeVisible();
    await expect(page.locator("table.people tbody tr")).toHaveCount(4);
    // The last press opens the dialog, which may come late enough to block one more.
    const [next, dialog] = [page.locator(".coach button").first(), page.getByRole("dialog")];
    await expect(async () => {
      if (!(await dialog.isVisible())) await next.click({ timeout: 5000 });
      await expect(dialog).toBeVisible({ timeout: 100 });
    }).toPass({ intervals: [0] });
    await expect(page.getByText("Solved!")).toBeVisible();
  }
});

test("a puzzle with no world is no game", async ({ site }) => {
  await site.visit(knights("Ann", "Ann: I am a knave."));
  await site.press("Play");
  await expect(site.status).toContainText("contradicts itself");
  await site.press("Back to the text");
  await expect(site.editor).toBeVisible();
});
