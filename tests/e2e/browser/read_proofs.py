"""Proofs for the values that are read before a slow page has answered."""

from tests.e2e.browser.proofs import PASSES, Proof

STATUS = "page.getByRole('status')"
TOTAL = "page.getByTestId('total')"
ITEMS = "page.getByRole('listitem')"


def read_once(rule_id, name, bad, good=None):
    """Each form follows a click on Save."""
    outcomes = {"working": (PASSES, PASSES), "slow": ("expect(received)", PASSES)}
    forms = (form and f"await order.save();\n{form}" for form in (bad, good))
    return Proof(rule_id, name, outcomes, *forms)


PROOFS = [
    read_once("WAIT-002", "state-from-a-helper", "expect(await order.hasSaved()).toBe(true);"),
    read_once(
        "WAIT-002",
        "state-through-catch",
        f"expect(await {STATUS}.isVisible().catch(() => false)).toBe(true);",
    ),
    read_once(
        "WAIT-002",
        "state-through-or",
        f"expect((await {STATUS}.isVisible()) || process.env.OFFLINE === '1').toBe(true);",
    ),
    read_once("ASR-106", "text", f"expect(await {TOTAL}.textContent()).toBe('1');"),
    read_once("ASR-106", "text-from-a-helper", "expect(await order.total()).toBe(1);"),
    read_once("ASR-106", "trimmed", f"expect((await {TOTAL}.textContent())!.trim()).toBe('1');"),
    read_once(
        "ASR-106",
        "assigned-later",
        f"let total;\ntotal = await {TOTAL}.textContent();\nexpect(total).toBe('1');",
    ),
    read_once("ASR-106", "length", f"expect((await {ITEMS}.allTextContents()).length).toBe(1);"),
    read_once("ASR-106", "all", f"expect(await {ITEMS}.all()).toHaveLength(1);"),
    read_once("ASR-106", "address", "expect(page.url()).toMatch(/#saved/);"),
]
