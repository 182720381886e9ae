"""Proofs for the rules about a page that is quicker or slower than its test expects."""

from tests.e2e.browser.proofs import PASSES, Proof

PAGE = "search.html"


def searching(*checks):
    return "\n".join(
        (
            f"await page.goto(page.url().replace('order.html', '{PAGE}'));",
            "const sent: string[] = [];",
            "page.on('request', (request) => sent.push(request.url().split('/').pop()!));",
            "await page.getByRole('button', { name: 'Search' }).click();",
            *checks,
        )
    )


ANSWERED = "await expect(page.getByRole('status')).toHaveText('1 book', { timeout: 60_000 });"
REPORTED = "expect(sent).toContain('searched.gif');"
NOT_TRACKED = "expect(sent).not.toContain('tracked.gif');"

PROOFS = [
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
