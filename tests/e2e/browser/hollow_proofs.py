"""Proofs for the checks that seem to look at the page, yet stay green when it is broken."""

from tests.e2e.browser.proofs import PASSES, SKIPS, Proof

STATUS = "page.getByRole('status')"
ITEMS = "page.getByRole('listitem')"
SHOWN = f"await expect({STATUS}).toBeVisible();"
COUNTED = f"await expect({ITEMS}).toHaveCount(1);"
# Keeps the page open until an un-awaited read has finished.
LINGER = "await expect(page).toHaveTitle('Order', { timeout: 60_000 });"


def hollow(rule_id, name, error, bad, good=None):
    """Each form follows a click on Save. `error` is what the good one says on the broken page."""
    outcomes = {"working": (PASSES, PASSES), "broken": (PASSES, error)}
    return Proof(rule_id, name, outcomes, saving(bad), good and saving(good))


def saving(checks):
    return f"await order.save();\n{checks}"


def over_no_items(name, check):
    return hollow("ASR-104", name, "toHaveCount", check, f"{COUNTED}\n{check}")


def always_true(name, bad, good=COUNTED):
    return hollow("ASR-002", name, "expect(", bad, good)


def async_callback(method, check):
    found = f"['Saved'].{method}(async (text) => await page.getByText(text).isVisible())"
    good = "for (const text of ['Saved']) await expect(page.getByText(text)).toBeVisible();"
    bad = f"expect({found}).{check};\n{LINGER}"
    return hollow("WAIT-102", f"async-{method}", "toBeVisible", bad, good)


PROOFS = [
    Proof(
        "ASR-109",
        "only-the-set-up-asserts",
        {"working": (PASSES, PASSES), "broken": (PASSES, "toBeVisible")},
        bad="await signIn(page);\nawait order.save();",
        good=f"await signIn(page);\nawait order.save();\n{SHOWN}",
        helpers="""
            async function signIn(page) {
              await page.goto(address('order.html'));
              await expect(page).toHaveTitle('Order', { timeout: 60_000 });
            }
        """,
    ),
    hollow(
        "ASR-104",
        "branch",
        "toBeVisible",
        f"if (await {STATUS}.isVisible()) await expect({STATUS}).toHaveText('Saved');",
        SHOWN,
    ),
    hollow(
        "ASR-104",
        "early-return",
        "toBeVisible",
        f"if (await {STATUS}.isHidden()) return;\n{SHOWN}",
        SHOWN,
    ),
    Proof(
        "ASR-104",
        "skip-by-the-page",
        {"working": (PASSES, PASSES), "broken": (SKIPS, "toBeVisible")},
        bad=saving(f"test.skip(await {STATUS}.isHidden(), 'nothing was saved');\n{SHOWN}"),
        good=saving(SHOWN),
    ),
    over_no_items(
        "loop-over-all",
        f"for (const item of await {ITEMS}.all()) await expect(item).toHaveText('Book');",
    ),
    over_no_items(
        "loop-to-a-count",
        f"const count = await {ITEMS}.count();\n"
        f"for (let i = 0; i < count; i++) await expect({ITEMS}.nth(i)).toHaveText('Book');",
    ),
    over_no_items(
        "every",
        f"const names = await {ITEMS}.allTextContents();\n"
        "expect(names.every((name) => name === 'Book')).toBe(true);",
    ),
    over_no_items("loop-in-a-helper", "await order.expectOnlyBooks();"),
    Proof(
        "ASR-104",
        "handler",
        {"working": (PASSES, PASSES), "broken": (PASSES, 'waiting for event "console"')},
        bad="""
            page.on('console', (message) => expect(message.text()).toBe('saved'));
            await order.save();
        """,
        good="""
            const message = page.waitForEvent('console', { timeout: patience() });
            await Promise.all([message, order.save()]);
            expect((await message).text()).toBe('saved');
        """,
    ),
    always_true("or-true", f"expect((await {STATUS}.isVisible()) || true).toBe(true);", SHOWN),
    always_true("defined-boolean", f"expect(await {STATUS}.isVisible()).toBeDefined();", SHOWN),
    always_true("count-from-zero", f"expect(await {ITEMS}.count()).toBeGreaterThanOrEqual(0);"),
    always_true(
        "polled-count-from-zero",
        f"await expect.poll(() => {ITEMS}.count()).toBeGreaterThanOrEqual(0);",
    ),
    always_true(
        "length-from-zero", f"expect((await {ITEMS}.all()).length).toBeGreaterThanOrEqual(0);"
    ),
    always_true(
        "any-address",
        "await expect(page).toHaveURL(/#saved|.*/, { timeout: 60_000 });",
        "await expect(page).toHaveURL(/#saved/);",
    ),
    hollow(
        "ASR-101",
        "promise-against-a-value",
        "expect(",
        f"expect({STATUS}.isVisible()).not.toBe(false);\n{LINGER}",
    ),
    async_callback("filter", "toHaveLength(1)"),
    async_callback("every", "toBe(true)"),
    async_callback("some", "toBe(true)"),
]
