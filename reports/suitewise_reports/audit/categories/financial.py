"""3. Financial & Compliance Accuracy."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.file import SuiteFile
from suitewise.source import Span
from suitewise.syntax.nodes import Binary, Call, Constant, Name, Node, Number
from suitewise.syntax.scopes import unaliased
from suitewise_reports.audit.categories.assertions import require_code
from suitewise_reports.audit.evidence.assertions import origin_text
from suitewise_reports.audit.evidence.effects import Effect, Kind
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.suite import Suite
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
_SUM = re.compile(r"[$€£¥₹] ?\d+(?:[.,]\d|\b(?<!\$\d))|\d ?(?:€|£|USD|EUR|GBP)\b")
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
    checks = suite.effects(Kind.EXACT, Kind.PRESENCE, Kind.BOOLEAN)
    checks = [effect for effect in checks if not _NO_AMOUNT.fullmatch(effect.detail)]
    plain = {effect for effect in checks if _is_about(effect, wordlists.MONEY)}
    cases = [
        case
        for case in suite.cases
        if wordlists.MONEY.among(case.prose)
        or wordlists.COMPLIANCE.among(case.prose)
        or not plain.isdisjoint(case.effects)
        or ("checkout" in case.subject and wordlists.AMOUNTS.among(case.prose))
    ]
    if 100 * len(cases) < LEAST_SHARE * len(suite.cases):
        raise NotApplicable(
            f"{len(cases):,} of {len(suite.cases):,} tests mention money or compliance."
        )
    require_code(suite)
    in_cases = {effect for case in cases for effect in case.effects}
    money = [d for d in checks if d in plain or (d in in_cases and _is_about(d, wordlists.AMOUNTS))]
    loose = [effect for effect in money if _is_loose(effect)]
    exact = EXACT.of(effect.place for effect in money if not _is_loose(effect))
    yield exact if exact.value else exact._replace(places=[case.place for case in cases])
    yield from LOOSE.of([effect.place for effect in loose], len(money))
    yield TOLERANCES.of(
        place for effect in checks for place in _tolerances(effect, effect in in_cases)
    )
    yield FLAGS.of(effect.place for effect in money if _flag(effect))


def _is_about(effect: Effect, *topics: wordlists.Words) -> bool:
    file, subject = effect.file, effect.call.args[0]
    if _flag(effect) and (function := effect.call.function):
        code = file.source.slice(
            Span(max(function.start, effect.call.start - 1000), effect.call.start)
        )
        return any(topic.among(code) for topic in topics)
    end = effect.whole.end
    expected = file.source.slice(Span(effect.call.end, min(end, effect.call.end + 300)))
    # The last name says what it is: `pricePage.saveButton` is no price.
    own = file.source.slice(subject)[-300:]
    said = re.sub(r"^(?:await )?(?:this\.)?\w+Page\.", "", own)
    said += f" {origin_text(file, subject)}" if isinstance(subject, Name) else ""
    if _SUM.search(f"{own} {expected}") or wordlists.COMPLIANCE.among(f"{said} {expected}"):
        return True
    return any(topic.among(said) for topic in topics) and not wordlists.ABOUT_MONEY.among(said)


def _is_loose(effect: Effect) -> bool:
    is_near = effect.detail in ("toBeCloseTo", "closeTo") or _RANGES.fullmatch(effect.detail)
    return effect.kind is not Kind.EXACT or bool(is_near)


def _flag(effect: Effect) -> bool:
    subject = effect.call.args[0]
    binding = subject.binding if isinstance(subject, Name) else None
    return bool(binding and binding.writes and isinstance(binding.value, Constant))


def _tolerances(effect: Effect, is_in_money_test: bool) -> Iterator[Place]:
    file, matcher = effect.file, effect.whole
    if not is_in_money_test or not isinstance(matcher, Call):
        return
    if effect.detail == "toBeCloseTo" and _is_about(effect, wordlists.MONEY, wordlists.AMOUNTS):
        if isinstance(digits := matcher.arg(1), Number) and digits.value < 2:
            yield effect.place
    elif effect.detail.startswith("toBeLessThan") and _is_cents(file, matcher.arg(0)):
        yield effect.place
    elif effect.kind is Kind.BOOLEAN:
        holder = effect.call.function if _flag(effect) else unaliased(effect.call.args[0])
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
