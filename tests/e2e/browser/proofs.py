"""The bad and good test bodies that are run in a browser, and the outcome that each must have.

Where the rule has a fix, no good form is written here: it is the bad one with that fix applied.
"""

from typing import NamedTuple

PASSES = None
SKIPS = "skips itself"


class Proof(NamedTuple):
    """`outcomes` maps a state of the page to (bad, good): PASSES, SKIPS, or a piece of the error.

    `helpers` stands above the test in both forms.
    """

    rule_id: str
    name: str
    outcomes: dict
    bad: str
    good: str | None = None
    helpers: str = ""


CANNOT_FAIL = {"working": (PASSES, PASSES), "broken": (PASSES, "toBeVisible")}

PROOFS = [
    Proof(
        "ASR-001",
        "no-assertion",
        CANNOT_FAIL,
        bad="await order.save();",
        good="""
            await order.save();
            await expect(page.getByRole('status')).toBeVisible();
        """,
    ),
    Proof(
        "ASR-002",
        "constant-subject",
        CANNOT_FAIL,
        bad="""
            await order.save();
            expect(true).toBe(true);
        """,
        good="""
            await order.save();
            await expect(page.getByRole('status')).toBeVisible();
        """,
    ),
    Proof(
        "ASR-101",
        "truthy-locator",
        CANNOT_FAIL,
        bad="""
            await order.save();
            expect(page.getByRole('status')).toBeTruthy();
        """,
    ),
    # The last line keeps the page open until the un-awaited read has finished.
    Proof(
        "ASR-101",
        "truthy-promise",
        {"working": (PASSES, PASSES), "broken": (PASSES, "expect(")},
        bad="""
            await order.save();
            expect(page.getByRole('status').isVisible()).toBeTruthy();
            await expect(page).toHaveTitle('Order', { timeout: 60_000 });
        """,
    ),
    Proof(
        "ASR-102",
        "no-matcher",
        CANNOT_FAIL,
        bad="""
            await order.save();
            await expect(page.getByRole('status'));
        """,
        good="""
            await order.save();
            await expect(page.getByRole('status')).toBeVisible();
        """,
    ),
    Proof(
        "ASR-102",
        "matcher-not-called",
        CANNOT_FAIL,
        bad="""
            await order.save();
            await expect(page.getByRole('status')).toBeVisible;
        """,
        good="""
            await order.save();
            await expect(page.getByRole('status')).toBeVisible();
        """,
    ),
    Proof(
        "ASR-103",
        "swallowed-failure",
        CANNOT_FAIL,
        bad="""
            await order.save();
            try {
              await expect(page.getByRole('status')).toBeVisible();
            } catch {
              console.log('not saved yet');
            }
        """,
        good="""
            await order.save();
            await expect(page.getByRole('status')).toBeVisible();
        """,
    ),
    Proof(
        "ASR-107",
        "discarded-read",
        CANNOT_FAIL,
        bad="""
            await order.save();
            await page.getByRole('status').isVisible();
        """,
    ),
    Proof(
        "WAIT-002",
        "state-read-once",
        {"working": (PASSES, PASSES), "slow": ("Received: false", PASSES)},
        bad="""
            await order.save();
            expect(await page.getByRole('status').isVisible()).toBe(true);
        """,
    ),
    # A dropped promise cannot have settled by the next synchronous line, so the order is certain.
    Proof(
        "ASR-004",
        "dropped-assertion",
        {"slow": ('Expected substring: "#saved"', PASSES)},
        bad="""
            await order.save();
            expect(page.getByRole('status')).toBeVisible();
            expect(page.url()).toContain('#saved');
        """,
    ),
    Proof(
        "WAIT-102",
        "dropped-action",
        {"working": ('Expected substring: "#saved"', PASSES)},
        bad="""
            page.getByRole('button', { name: 'Save' }).click();
            expect(page.url()).toContain('#saved');
        """,
    ),
    Proof(
        "WAIT-102",
        "dropped-page-object-call",
        {"working": ('Expected substring: "#saved"', PASSES)},
        bad="""
            order.save();
            expect(page.url()).toContain('#saved');
        """,
    ),
    Proof(
        "WAIT-106",
        "ignored-timeout",
        {"working": (PASSES, PASSES), "slow": ("not saved", PASSES)},
        bad="""
            await order.save();
            if (!(await page.getByRole('status').isVisible({ timeout: 60_000 })))
              throw new Error('not saved');
        """,
    ),
    # The error names the limit that was in force.
    Proof(
        "WAIT-107",
        "misplaced-options",
        {"broken": ("Timeout 70ms exceeded", "Timeout 200ms exceeded")},
        bad="""
            await order.save();
            page.setDefaultTimeout(70);
            await page.waitForFunction(() => location.hash === '#saved', { timeout: 200 });
        """,
    ),
    Proof(
        "WAIT-108",
        "async-predicate",
        {"working": (PASSES, PASSES), "broken": (PASSES, "Timeout 200ms")},
        bad="""
            await order.save();
            await page.waitForFunction(async () => (await Promise.resolve(location.hash)) === '#saved');
        """,
    ),
    Proof(
        "WAIT-102",
        "dropped-map",
        {"working": ('Expected substring: "#saved"', PASSES)},
        bad="""
            ['Save'].map(async (name) => await page.getByRole('button', { name }).click());
            expect(page.url()).toContain('#saved');
        """,
        good="""
            for (const name of ['Save']) await page.getByRole('button', { name }).click();
            expect(page.url()).toContain('#saved');
        """,
    ),
]
