import { defineConfig } from "@playwright/test";

// Each project is one state of the pages here, and runs the specs that are tagged with its name.
export default defineConfig({
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "working", grep: /@working/ },
    { name: "slow", grep: /@slow/ },
    // No wait would be long enough here, so a short one changes no outcome.
    { name: "broken", grep: /@broken/, expect: { timeout: 200 } },
  ],
});
