"""Assertions on a sum of money or on legal text, and how exact they are."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.assertions import Assertion, Claim
from suitewise.model.file import SuiteFile
from suitewise.source import Span
from suitewise.syntax.nodes import Binary, Constant, Name, Node, Number
from suitewise.syntax.scopes import unaliased
from suitewise_reports.audit.evidence.effects import Effect, Kind, effect_at

# The detail of an effect that is about money in any test, and not only in one that says so.
PLAINLY = "plainly"
_CENT = 0.01
_SUM = re.compile(r"[$€£¥₹] ?\d+(?:[.,]\d|\b(?<!\$\d))|\d ?(?:€|£|USD|EUR|GBP)\b")
_NEAR = re.compile(r"toBe(?:Greater|Less)Than.*|above|below|within|(?:toBeC|c)loseTo")
_NO_AMOUNT = re.compile(
    r"toBe(?:Enabled|Disabled|Checked|Editable|Focused)|toHave(?:Count|Length|Class|URL|Screenshot)"
)


def amount_effects(file: SuiteFile, check: Assertion, kind: Kind, origin: str) -> Iterator[Effect]:
    """`kind` is how much the assertion says, and `origin` the code behind its subject."""
    call, subject = check.expect, check.expect.args[0]
    if kind is Kind.ABSENCE or _NO_AMOUNT.fullmatch(check.matcher):
        return
    binding = subject.binding if isinstance(subject, Name) else None
    is_flag = bool(binding and binding.writes and isinstance(binding.value, Constant))
    said = _said(file, check, kind, origin)
    if is_flag and call.function:
        said = file.source.slice(Span(max(call.function.start, call.start - 1000), call.start))
    is_plain = any(each.among(said) for each in (wordlists.SUMS, wordlists.COMPLIANCE))
    if is_plain or wordlists.AMOUNTS.among(said):
        is_exact = kind is Kind.EXACT and not _NEAR.fullmatch(check.matcher)
        sum_kind = Kind.EXACT_SUM if is_exact else Kind.LOOSE_SUM
        yield effect_at(sum_kind, file, call, PLAINLY * is_plain)
        if is_flag:
            yield effect_at(Kind.FLAG, file, call)
        digits = check.call.arg(1) if check.call and check.matcher == "toBeCloseTo" else None
        if isinstance(digits, Number) and digits.value < 2:
            yield effect_at(Kind.TOLERANCE, file, call)
    if check.matcher.startswith("toBeLessThan") and _is_cents(file, check.expected):
        yield effect_at(Kind.TOLERANCE, file, call)
    holder = call.function if is_flag else unaliased(subject)
    for node in holder.walk() if holder and kind is Kind.BOOLEAN else ():
        if isinstance(node, Binary) and node.operator in ("<", "<=", "==", "==="):
            if _is_cents(file, node.right):
                yield effect_at(Kind.TOLERANCE, file, node)


def _said(file: SuiteFile, check: Assertion, kind: Kind, origin: str) -> str:
    """The words that name what is checked. A message that is only about money names nothing."""
    subject = check.expect.args[0]
    own = file.source.slice(subject)[-300:]
    expected = file.source.slice(check.expected)[:300] if check.expected else ""
    value = file.constant(check.expected) if check.expected else None
    if _SUM.search(f"{own} {expected} {value}"):
        return "price"
    # The last name says what it is: `pricePage.saveButton` is no price.
    said = re.sub(r"^(?:await )?(?:this\.)?\w+Page\.", "", own)
    said += f" {origin}" if isinstance(subject, Name) else ""
    if wordlists.COMPLIANCE.among(f"{said} {expected}"):
        return "legal"
    if (isinstance(value, bool) and kind is Kind.EXACT) or wordlists.ABOUT_MONEY.among(said):
        return ""
    if isinstance(value, str) and not any(map(str.isdigit, value)):
        return ""
    if check.claim is Claim.PRESENCE and kind is Kind.EXACT:
        # Of a text that is looked for, only a variable can be a sum: `getByText(price)`.
        names = [each for each in unaliased(subject).walk() if isinstance(each, Name)]
        return " ".join(each.name for each in names[1:] if each.name.isalpha())
    return said


def _is_cents(file: SuiteFile, node: Node | None) -> bool:
    value = file.constant(node) if node else None
    return isinstance(value, float) and _CENT <= value < 1
