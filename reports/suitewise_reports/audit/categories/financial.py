"""3. Financial & Compliance Accuracy."""

import re
from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.source import Span
from suitewise.syntax.nodes import Binary, Call, Constant, Name, Node, Number
from suitewise.syntax.scopes import written_as
from suitewise_reports.audit.evidence.assertions import origin_text, whole
from suitewise_reports.audit.evidence.deeds import Deed, Kind
from suitewise_reports.audit.evidence.places import Place, place_of
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.evidence.vocabulary import (
    ABOUT_MONEY,
    AMOUNT,
    COMPLIANCE,
    MONEY,
    SUM,
    spelled,
)
from suitewise_reports.audit.rubric import (
    Action,
    Category,
    Count,
    NotApplicable,
    Reading,
    Share,
    at_most,
    never,
    some,
)

# Of the tests, in percent. Under it, money is sample data rather than the product's business.
LEAST_SHARE = 2
_CENT = 0.01
_RANGES = re.compile(r"toBe(?:Greater|Less)Than.*|above|below|within")
_NO_AMOUNT = re.compile(
    r"toBe(?:Enabled|Disabled|Checked|Editable|Focused)|toHave(?:Count|Length|Class|URL|Screenshot)"
)
_EXACT_SUMS = Action(
    "Assert amounts and legal text exactly",
    "Compare whole cents with `toBe` or the shown text with `toHaveText('$19.99')`, and legal"
    " text with its constant. Remove tolerances, flags and checks for non-zero.",
    "M",
)
EXACT = Count("exact-amounts", "Exact assertions on money or legal text", some(2), _EXACT_SUMS)
LOOSE = Share(
    "loose-amounts",
    "Assertions on money or legal text that check only presence, truth, a range or closeness",
    at_most({5: 0, 4: 20, 3: 50, 2: 80}, 1),
    _EXACT_SUMS,
)
TOLERANCES = Count("tolerances", "Tolerances of a cent or more", never(1), _EXACT_SUMS)
FLAGS = Count("flags", "Amounts checked through a `let flag = false`", never(3), _EXACT_SUMS)


def measure(suite: Suite) -> Iterator[Reading]:
    checks = suite.deeds(Kind.EXACT, Kind.PRESENCE, Kind.BOOLEAN)
    checks = [deed for deed in checks if not _NO_AMOUNT.fullmatch(deed.detail)]
    plain = {deed for deed in checks if _is_about(deed, MONEY)}
    cases = [
        case
        for case in suite.cases
        if MONEY.search(case.prose)
        or COMPLIANCE.search(case.prose)
        or not plain.isdisjoint(case.deeds)
        or ("checkout" in case.subject and AMOUNT.search(case.prose))
    ]
    if 100 * len(cases) < LEAST_SHARE * len(suite.cases):
        raise NotApplicable(
            f"{len(cases):,} of {len(suite.cases):,} tests mention money or compliance."
        )
    if suite.features and not suite.definitions.paths:
        raise NotApplicable("No step definitions in JavaScript or TypeScript were found.")
    in_cases = {deed for case in cases for deed in case.deeds}
    money = [d for d in checks if d in plain or (d in in_cases and _is_about(d, AMOUNT))]
    loose = [deed for deed in money if _is_loose(deed)]
    exact = EXACT.of(deed.place for deed in money if not _is_loose(deed))
    yield exact if exact.value else exact._replace(places=[case.place for case in cases])
    yield from LOOSE.of([deed.place for deed in loose], len(money))
    yield TOLERANCES.of(place for deed in checks for place in _tolerances(deed, deed in in_cases))
    yield FLAGS.of(deed.place for deed in money if _flag(deed))


def _is_about(deed: Deed, topic: re.Pattern[str]) -> bool:
    file, subject = deed.file, deed.call.args[0]
    if _flag(deed) and (function := deed.call.function):
        code = file.source.slice(Span(max(function.start, deed.call.start - 1000), deed.call.start))
        return topic.search(spelled(code)) is not None
    end = whole(deed.call).end
    expected = file.source.slice(Span(deed.call.end, min(end, deed.call.end + 300)))
    # The last name says what it is: `pricePage.saveButton` is no price.
    own = file.source.slice(subject)[-300:]
    names = [spelled(re.sub(r"^(?:await )?(?:this\.)?\w+Page\.", "", own))]
    names.append(spelled(origin_text(file, subject)) if isinstance(subject, Name) else "")
    said = " ".join(names)
    if SUM.search(f"{own} {expected}") or COMPLIANCE.search(f"{said} {spelled(expected)}"):
        return True
    return bool(topic.search(said)) and not ABOUT_MONEY.search(said)


def _is_loose(deed: Deed) -> bool:
    is_near = deed.detail in ("toBeCloseTo", "closeTo") or _RANGES.fullmatch(deed.detail)
    return deed.kind is not Kind.EXACT or bool(is_near)


def _flag(deed: Deed) -> bool:
    subject = deed.call.args[0]
    binding = subject.binding if isinstance(subject, Name) else None
    return bool(binding and binding.writes and isinstance(binding.value, Constant))


def _tolerances(deed: Deed, is_in_money_test: bool) -> Iterator[Place]:
    file, matcher = deed.file, whole(deed.call)
    if not is_in_money_test or not isinstance(matcher, Call):
        return
    if deed.detail == "toBeCloseTo" and _is_about(
        deed, re.compile(f"{MONEY.pattern}|{AMOUNT.pattern}")
    ):
        if isinstance(digits := matcher.arg(1), Number) and digits.value < 2:
            yield deed.place
    elif deed.detail.startswith("toBeLessThan") and _is_cents(file, matcher.arg(0)):
        yield deed.place
    elif deed.kind is Kind.BOOLEAN:
        holder = deed.call.function if _flag(deed) else written_as(deed.call.args[0])
        for node in holder.walk() if holder else ():
            if isinstance(node, Binary) and node.operator in ("<", "<=", "==", "==="):
                if _is_cents(file, node.right):
                    yield place_of(file, node)


def _is_cents(file: SuiteFile, node: Node | None) -> bool:
    value = file.constant(node) if node else None
    return isinstance(value, float) and _CENT <= value < 1


CATEGORY = Category(
    3,
    "Financial & Compliance Accuracy",
    weight=3,
    impact="A wrong price, tax or legal notice reaches customers while the tests stay green.",
    signals=(EXACT, LOOSE, TOLERANCES, FLAGS),
    measure=measure,
    question="Which amounts and legal notices must be exact, and is each of them asserted?",
)
