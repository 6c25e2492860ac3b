import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v google-chrome", { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: { viewport: { width: 1366, height: 768 }, launchOptions: { executablePath } },
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "measure", testMatch: "measure.ts", timeout: 1_200_000 },
  ],
});
