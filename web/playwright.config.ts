import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Speed is the benchmark's business, so these only end a test that has failed.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    // With no Chromium on the PATH, Playwright uses its own.
    launchOptions: { executablePath: onPath.find(existsSync) },
    viewport: { width: 1280, height: 800 },
    actionTimeout: 45_000,
    serviceWorkers: "block",
  },
});
