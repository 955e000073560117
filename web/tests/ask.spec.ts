import { example, expect, knights, PAIR, test } from "./workbench";

test("a settled cell says why, and lights only its clues", async ({ site, page }) => {
  await site.visit(example("campfire.puzzle"));
  await site.press("Why: Cal is a wolf");
  await expect(page.getByRole("region", { name: "Why" })).toContainText("Dov");
  await expect(site.lit).toHaveText(["Dov is a villager", "Cal is a wolf"]);
  await page.keyboard.press("Escape");
  await expect(site.lit).toHaveCount(0);
});

test("an open cell is supposed, and the supposition undone", async ({ site }) => {
  await site.visit(example("two-seers.puzzle"));
  await site.press(/^Suppose: Sol is (a|the) seer/);
  await expect(site.status).toContainText(/Umar are wolves/);
  await site.press("Undo");
  await expect(site.status).toHaveText("Vi and Yara are villagers.");
});

test("any sentence can be asked about", async ({ site, page }) => {
  await site.visit(example("two-seers.puzzle"));
  const [field, why] = [page.getByRole("searchbox"), page.getByRole("region", { name: "Why" })];
  for (const [sentence, reply] of [
    ["Exactly one of Sol and Tess is a wolf", "that is true"],
    ["Tes is a wolf", "Did you mean Tess?"],
    ["Wim is a wolf", "that is open"],
  ] as const) {
    await field.fill(sentence);
    await field.press("Enter");
    await expect(why).toContainText(reply);
  }
  await site.press("Suppose it");
  await expect(site.status).toContainText("Sol and Wim are wolves");
});

test("the solution is stepped through", async ({ site, page }) => {
  await site.visit(example("campfire.puzzle"));
  await site.press("Steps");
  const current = page.locator('[aria-current="step"]');
  await expect(current).toContainText("Cal is a wolf");
  await site.press("Next");
  await expect(current).toContainText("Bex is a wolf");
  await expect(site.lit.first()).toHaveText("Cal is a villager");
  await site.press("Back");
  await expect(current.getByRole("heading")).toContainText("Cal is a wolf");
});

test("with no world, the clues that clash are lit", async ({ site }) => {
  await site.visit(
    knights("Ann, Ben, Cy", "Ann: Ben is a knave.", "Cy: Cy is a knight.", "Ben: Ann is a knight."),
  );
  await expect(site.status).toContainText("cannot all hold");
  await expect(site.lit).toHaveText(["Ben is a knave", "Ann is a knight"]);
  await site.write(PAIR);
  await expect(site.lit).toHaveCount(0);
});
