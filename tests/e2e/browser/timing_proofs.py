"""Proofs for the rules about a page that is quicker or slower than its test expects."""

from tests.e2e.browser.proofs import PASSES, Proof


def searching(*checks):
    return "\n".join(
        (
            "await page.goto(address('search.html'));",
            "const sent: string[] = [];",
            "page.on('request', (request) => sent.push(request.url().split('/').pop()!));",
            "await page.getByRole('button', { name: 'Search' }).click();",
            *checks,
        )
    )


ANSWERED = "await expect(page.getByRole('status')).toHaveText('1 book', { timeout: 60_000 });"
REPORTED = "expect(sent).toContain('searched.gif');"
NOT_TRACKED = "expect(sent).not.toContain('tracked.gif');"
KEPT = "expect(await page.evaluate(() => sessionStorage.order)).toBe('Book');"

PROOFS = [
    Proof(
        "WAIT-109",
        "reload-after-saving",
        {"working": (PASSES, PASSES), "slow": ("Received: undefined", PASSES)},
        bad=f"""
            await order.save();
            await page.reload();
            {KEPT}
        """,
        good=f"""
            await order.save();
            await expect(page.getByRole('status')).toBeVisible();
            await page.reload();
            {KEPT}
        """,
    ),
    Proof(
        "ASR-108",
        "absent-from-a-blank-page",
        {"working": (PASSES, PASSES), "broken": (PASSES, "toBeHidden")},
        bad="""
            await page.goto(address('home.html'));
            await expect(page.getByText('Admin')).toBeHidden({ timeout: 60_000 });
        """,
        good="""
            await page.goto(address('home.html'));
            await expect(page.getByRole('navigation')).toBeVisible({ timeout: 60_000 });
            await expect(page.getByText('Admin')).toBeHidden();
        """,
    ),
    Proof(
        "ASR-110",
        "request-not-sent-yet",
        {"slow": ("toContain", PASSES)},
        bad=searching(REPORTED),
        good=searching(ANSWERED, REPORTED),
    ),
    Proof(
        "ASR-110",
        "unwanted-request-not-sent-yet",
        {"working": (PASSES, PASSES), "broken": (PASSES, "toContain")},
        bad=searching(NOT_TRACKED),
        good=searching(ANSWERED, NOT_TRACKED),
    ),
    # The indicator is gone before the click returns, so a longer limit changes no outcome.
    Proof(
        "WAIT-110",
        "spinner-never-drawn",
        {"working": ("waitFor: Timeout", PASSES)},
        bad=searching(
            "await page.getByText('Loading').waitFor({ timeout: 2000 });",
            "await page.getByText('Loading').waitFor({ state: 'hidden' });",
            ANSWERED,
        ),
        good=searching(ANSWERED),
    ),
    Proof(
        "WAIT-111",
        "half-a-second",
        {"slow": ("toHaveText", PASSES)},
        bad=searching(ANSWERED.replace("60_000", "500")),
        good=searching(ANSWERED),
    ),
]
