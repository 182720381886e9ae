import { test } from '@playwright/test';

/** True on the first attempt of a run that was started with BUSY. */
export function isSlow() {
  return !!process.env.BUSY && test.info().retry === 0;
}
