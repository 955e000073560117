import { readdirSync } from "node:fs";
import { expect, PROJECT, reason, test } from "./workbench";

const BADGES: Record<string, string> = {
  unique: "One world",
  open: "Several worlds",
  impossible: "No world",
};

test("every example has the command's answer", async ({ site, page }) => {
  test.slow();
  await site.visit();
  for (const file of readdirSync(`${PROJECT}examples`).filter((name) => /\.(puzzle|txt)$/.test(name))) {
    await test.step(file, async () => {
      const { status, possible, answer } = JSON.parse(
        reason("solve", `examples/${file}`, "--json").split("\n")[0] ?? "",
      );
      await site.press("Examples");
      await page.locator(`[data-file="${file}"]`).click();
      await expect(page.locator(".answer .badge")).toHaveText(BADGES[status] ?? "");
      if (answer) expect((await site.status.locator("p").allTextContents()).join(" ")).toContain(answer);
      const shown = await page
        .locator(".values")
        .evaluateAll((cells) =>
          cells.map((cell) => [
            cell.dataset.name,
            [...cell.querySelectorAll<HTMLButtonElement>(".chip:not(.out)")].map((chip) => chip.value).sort(),
          ]),
        );
      const wanted = Object.entries<string[]>(possible).map(([name, values]) => [name, values.toSorted()]);
      expect(Object.fromEntries(shown)).toEqual(Object.fromEntries(wanted));
    });
  }
});
