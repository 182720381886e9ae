import { defineConfig } from '@playwright/test';
export default defineConfig({
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  use: { trace: 'on' },
});
