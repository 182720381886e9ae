"""How long each sleep of a test lasts."""

import pytest

from suitewise.model.api_calls import Kind
from tests.support.model import one_test

HELPERS = """
import type { Page } from '@playwright/test';
export const SECOND = 1_000;
export enum Times { Short = 300, Long = 2 * SECOND, Name = 'x' }
export const sleep = (ms = 50) => new Promise((done) => setTimeout(done, ms));
export const seconds = (count: number) => sleep(count * SECOND);
export class Cart {
  static SETTLE = 70;
  readonly fade = 80;
  constructor(readonly page: Page) {}
  async open(ms = 400) { await this.page.goto('/'); await this.page.waitForTimeout(ms); }
  async save({ pause = 600 } = {}) { await this.open(pause + this.fade); }
}
"""
ABOVE = """
import { test } from '@playwright/test';
import { Cart, SECOND, Times, seconds, sleep } from './helpers';
const A = B + 1, B = A + A;
"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("await page.waitForTimeout(0x10); await page.waitForTimeout(1.5e3);", [16, 1500]),
        ("await page.waitForTimeout((60 * SECOND) / 2 - 10 ** 3);", [29000]),
        ("await sleep(Times.Short); await sleep(Times.Long);", [300, 2000]),
        ("await sleep(Cart.SETTLE); await sleep(new Cart(page).fade);", [70, 80]),
        ("await sleep(); await seconds(3);", [50, 3000]),
        ("await new Cart(page).open(); await new Cart(page).open(9);", [400, 9]),
        ("await new Cart(page).save(); await new Cart(page).save({ pause: 1 });", [680, 81]),
        ("await sleep(process.env.CI ? 900 : 300);", [900]),
        ("await sleep(parseInt(process.env.PAUSE || '250', 10));", [250]),
        ("await sleep(Math.min(SECOND, 20)); await sleep(Math.round(2.5));", [20, 3]),
        ("await sleep(Math.random() * 100); await sleep(other); await sleep(A);", [None] * 3),
        ("await sleep(1 / 0); await sleep(9 ** 9 ** 9); await sleep(...list);", [None] * 3),
    ],
)
def test_a_sleep_knows_its_length(tmp_path, body, expected):
    steps = one_test(tmp_path, body, ABOVE, {"helpers.ts": HELPERS}).steps
    assert [step.milliseconds for step in steps if step.kind is Kind.SLEEP] == expected
    assert all(step.milliseconds is None for step in steps if step.kind is not Kind.SLEEP)
