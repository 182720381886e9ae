import { defineConfig } from "@playwright/test";

export default defineConfig({
  workers: 1,
  timeout: 60_000,
  // A test that is to fail waits this long for nothing; one that is to pass has time to spare.
  projects: [
    { name: "green", testMatch: "*.green.spec.ts", expect: { timeout: 15_000 } },
    { name: "red", testMatch: "*.red.spec.ts", expect: { timeout: 300 } },
  ],
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    },
  },
});
