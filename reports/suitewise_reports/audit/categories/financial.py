"""3. Financial & Compliance Accuracy."""

from suitewise import wordlists
from suitewise_reports.audit.categories.assertions import require_code
from suitewise_reports.audit.evidence import Case, Kind, Place, Suite
from suitewise_reports.audit.evidence.amounts import PLAINLY
from suitewise_reports.audit.rubric import (
    Action,
    Count,
    NotApplicable,
    Reach,
    Readings,
    Share,
    category,
)

# Of the tests, in percent. Under it, money is sample data rather than the product's business.
LEAST_SHARE = 2
_SUMS = (Kind.EXACT_SUM, Kind.LOOSE_SUM)
_EXACT_SUMS = Action(
    "Assert amounts and legal text exactly",
    "Compare whole cents with `toBe` or the shown text with `toHaveText('$19.99')`, and legal"
    " text with its constant. Remove tolerances, flags and checks for non-zero.",
)
EXACT = Reach(
    "exact-amounts",
    "Tests about money or legal text that assert it exactly",
    {5: 50, 4: 25, 3: 10, 2: None},
    _EXACT_SUMS,
)
LOOSE = Share(
    "loose-amounts",
    "Assertions on money or legal text that check only presence, truth, a range or closeness",
    {5: 0, 4: 20, 3: 50, 2: 80, 1: None},
    _EXACT_SUMS,
)
TOLERANCES = Count("tolerances", "Tolerances of a cent or more", {5: 0, 1: None}, _EXACT_SUMS)
FLAGS = Count("flags", "Amounts checked through a `let flag = false`", {5: 0, 3: None}, _EXACT_SUMS)


@category(3, "Financial & Compliance Accuracy", weight=3)
def measure(suite: Suite) -> Readings:
    """A wrong price, tax or legal notice reaches customers while the tests stay green.

    Which amounts and legal notices must be exact, and is each of them asserted?
    """
    cases, tests = list(filter(_is_about_money, suite.running)), len(suite.running)
    if 100 * len(cases) < LEAST_SHARE * tests:
        raise NotApplicable(f"{len(cases):,} of {tests:,} tests mention money or compliance.")
    require_code(suite)

    def places(*kinds: Kind) -> list[Place]:
        return [each.place for each in {e for c in cases for e in c.effects if e.kind in kinds}]

    exact = EXACT.of(suite, Kind.EXACT_SUM, among=cases)
    yield exact if exact.value else exact._replace(places=[case.place for case in cases])
    yield from LOOSE.of(places(Kind.LOOSE_SUM), len(places(*_SUMS)))
    yield TOLERANCES.of(places(Kind.TOLERANCE))
    yield FLAGS.of(places(Kind.FLAG))


def _is_about_money(case: Case) -> bool:
    prose = case.prose
    return bool(
        wordlists.MONEY.among_spelled(prose)
        or wordlists.COMPLIANCE.among_spelled(prose)
        or any(each.kind in _SUMS and each.detail == PLAINLY for each in case.effects)
        or ("checkout" in case.subject and wordlists.AMOUNTS.among_spelled(prose))
    )
