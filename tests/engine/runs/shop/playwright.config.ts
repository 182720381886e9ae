import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  forbidOnly: true,
  fullyParallel: true,
  workers: 1,
  expect: { timeout: 200 },
  use: { trace: 'off', launchOptions: { executablePath: process.env.CHROMIUM } },
  projects: [{ name: 'desktop' }, { name: 'phone', testIgnore: 'pay.spec.ts' }],
});
