import { ENDLESS, expect, PAIR, PAIR_ANSWER, test } from "./workbench";

test("long work shows no old answer, can be stopped, and the next edit works", async ({ site }) => {
  await site.visit(PAIR);
  await expect(site.status).toHaveText(PAIR_ANSWER);
  await site.write(ENDLESS);
  await expect(site.button("Stop")).toBeVisible();
  await expect(site.status).toBeEmpty();
  await expect(site.button("Why: Ann is a knave")).toBeHidden();
  await site.press("Stop");
  await expect(site.status).toContainText("Stopped");
  await site.write(PAIR);
  await expect(site.status).toHaveText(PAIR_ANSWER);
});

test("an edit overtakes long work", async ({ site }) => {
  await site.visit(ENDLESS);
  await expect(site.button("Stop")).toBeVisible();
  await site.write(PAIR);
  await expect(site.status).toHaveText(PAIR_ANSWER);
});

for (const file of ["worker", "pyodide", "engine"]) {
  test(`a failed download of the ${file} gets a message, and can be tried again`, async ({ site }) => {
    const cut = (data: Buffer) => (file === "engine" ? data.subarray(0, 1000) : null);
    site.host.alter = (name, data) => (name.startsWith(`assets/${file}`) ? cut(data) : data);
    await site.visit(PAIR);
    await expect(site.status).toContainText("could not be downloaded");
    await site.expectText(PAIR);
    site.host.alter = (_, data) => data;
    await site.press("Try again");
    await expect(site.status).toHaveText(PAIR_ANSWER);
  });
}

test("the policy lets no inline script run", async ({ site, page }) => {
  await page.goto(site.host.url);
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it works offline, with the parts that were not yet used", async ({ site, page }) => {
    await site.visit();
    await expect(page.getByText("Works offline.")).toBeVisible();
    site.host.stop();
    await page.reload();
    await site.write(PAIR);
    await expect(site.status).toHaveText(PAIR_ANSWER);
    await site.write("1\n2\n1 werewolf\n2 villager");
    await expect(site.status.locator("samp")).toHaveText("0 1");
  });

  test("a new build replaces the old, and the work stays", async ({ site, page }) => {
    await site.visit(PAIR);
    await expect(page.getByText("Works offline.")).toBeVisible();
    site.host.alter = (name, data) => {
      if (name === "index.html") return String(data).replace("<body>", '<body data-build="new">');
      return name === "sw.js" ? String(data).replace(/(url:.index\.html.,revision:.)/, "$1new") : data;
    };
    await page.reload();
    await expect(page.locator("body")).toHaveAttribute("data-build", "new");
    await expect(site.status).toHaveText(PAIR_ANSWER);
  });
});
