"""Holds the order of a test's steps to the order in which Playwright runs them."""

from tests.support.model import read_tests
from tests.support.playwright import run_playwright

SPEC = """
import { test as base, expect } from '@playwright/test';

function mark(name: string) { console.log(name); return name; }

const test = base.extend({
  shop: async ({ account }, use) => {
    expect(mark('shop starts')).toBeTruthy();
    await use(account);
    expect(mark('shop ends')).toBeTruthy();
  },
  account: async ({}, use) => {
    expect(mark('account starts')).toBeTruthy();
    await use(1);
    expect(mark('account ends')).toBeTruthy();
  },
  voucher: async ({}, use) => {
    expect(mark('voucher starts')).toBeTruthy();
    await use(1);
    expect(mark('voucher ends')).toBeTruthy();
  },
  unwanted: async ({}, use) => { expect(mark('never')).toBeTruthy(); await use(1); },
  log: [async ({}, use) => {
    expect(mark('log starts')).toBeTruthy();
    await use(1);
    expect(mark('log ends')).toBeTruthy();
  }, { auto: true }],
});

test.afterEach(() => { expect(mark('outer afterEach')).toBeTruthy(); });
test.afterAll(() => { expect(mark('afterAll')).toBeTruthy(); });
test.describe('inner', () => {
  test.afterEach(() => { expect(mark('first inner afterEach')).toBeTruthy(); });
  test.afterEach(() => { expect(mark('second inner afterEach')).toBeTruthy(); });
  test('runs', async ({ shop }) => {
    await test.step('step', async () => { expect(mark('step')).toBeTruthy(); });
    expect(mark('body')).toBeTruthy();
  });
  test.beforeEach(({ voucher }) => { expect(mark('inner beforeEach')).toBeTruthy(); });
});
test.beforeEach(() => { expect(mark('outer beforeEach')).toBeTruthy(); });
test.beforeAll(() => { expect(mark('beforeAll')).toBeTruthy(); });
"""


def test_hooks_and_fixtures_come_in_playwrights_order(tmp_path):
    (test,) = read_tests(tmp_path, SPEC)
    modelled = [step.operation.assertion.subject.arg(0).value for step in test.steps]
    (result,) = run_playwright(tmp_path).values()
    assert result["status"] == "passed"
    assert modelled == "".join(each["text"] for each in result["stdout"]).splitlines()
