import { defineConfig } from '@playwright/test';

const PORT = process.env.PORT ?? '4173';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  expect: { timeout: 3000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    trace: 'retain-on-failure',
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: 'node server.mjs', url: `http://127.0.0.1:${PORT}`, env: { PORT } },
});
