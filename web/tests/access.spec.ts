import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { example, expect, PAIR, PAIR_ANSWER, test } from "./workbench";

const SCREENS = {
  "on a desk": {},
  "on a phone, in the dark": {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
  },
} as const;

for (const [name, screen] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use(screen);

    test("each view fits the width, and axe finds no serious fault", async ({
      site,
      page,
      hasTouch,
      viewport,
    }) => {
      test.slow();
      const see = async (button: string | RegExp | null, sign: string) => {
        if (button) await (hasTouch ? site.button(button).tap() : site.button(button).click());
        await expect(page.locator(sign).first()).toBeVisible();
        const { violations } = await new AxeBuilder({ page }).analyze();
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        expect(
          serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
          sign,
        ).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), sign).toBe(viewport?.width);
        if (await page.getByRole("dialog").isVisible())
          await page.getByRole("dialog").getByLabel("Close").click();
      };
      await site.visit(example("two-seers.puzzle"));
      await see(null, ".chip small");
      await see("Why: Vi is a villager", ".sheet .reason");
      await see(/^Suppose: Sol is a wolf/, ".follows");
      await see("Steps", ".stepper");
      await see("Picture", ".picture");
      await see("Check", ".findings");
      await see("Examples", ".gallery");
      await see("Sentence forms", ".forms");
      await see("My puzzles", ".shelf");
      await see("Share", ".link");
      await site.write(`${PAIR}\nBen: Ann is a knaev.`);
      await see(null, ".remarks");
      await site.write(example("observatory.puzzle"));
      await see("Play", ".clues");
      await see("Hint", "mark");
      await see("New puzzle", ".form");
    });
  });
}

async function tabTo(page: Page, target: Locator, key = "Tab") {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press(key);
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`${target} cannot be reached`);
}

test("it can be written, asked and played by keyboard alone", async ({ site, page }) => {
  await site.visit();
  await tabTo(page, site.editor);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(PAIR);
  await expect(site.status).toHaveText(PAIR_ANSWER);
  await tabTo(page, site.button("Why: Ann is a knave"));
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Why" })).toContainText("Ben is a knight");
  await page.keyboard.press("Escape");
  await expect(site.button("Why: Ben is a knight")).toBeFocused();

  await tabTo(page, site.button("Play"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo(page, site.button("Mark as so: Ann is a knight"));
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(site.button("Found: Ann is a knave")).toBeFocused();
  for (const key of ["ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(site.status).toContainText("Solved!");
});
