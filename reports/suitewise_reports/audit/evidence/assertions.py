"""How much an assertion says: Playwright's, WebdriverIO's, chai's and `node:assert`'s."""

import re
from collections.abc import Iterator

from suitewise.model.assertions import Assertion, Claim, as_assertion
from suitewise.model.file import SuiteFile
from suitewise.resolve.values import Instance, ObjectValue
from suitewise.syntax.nodes import Await, Call, Constant, Member, Node, Number
from suitewise.syntax.scopes import unaliased
from suitewise_reports.audit.evidence.effects import Effect, Kind

_TRUTHY = frozenset("toBeTruthy toBeFalsy ok assert isOk isTrue isFalse true false".split())
_EQUAL = frozenset("toBe toEqual toStrictEqual equal equals eq eql strictEqual".split())
_ABOVE = frozenset("toBeGreaterThan toBeGreaterThanOrEqual above greaterThan".split())
_ARIA = re.compile(r"toMatchAriaSnapshot|toHaveAccessible\w+|toHave(?:Computed)?Role")
_IMAGE = re.compile(r"toHaveScreenshot|toMatch(?:Image|Screen|Element|FullPage)Snapshot")
_NAMES_ITS_TEXT = re.compile(
    r"getByText\(|hasText|has-text|\btext[=(]"
    r"|getByRole\(\s*.(?:heading|alert|status|cell|gridcell|row|listitem|option).\s*,[^)]*\bname\b"
)
_TEXT_BYTES = 400


def assertion_effects(file: SuiteFile, call: Call) -> Iterator[Effect]:
    assertion = as_assertion(call, file.callee(call))
    subject = call.arg(0)
    if assertion is None or subject is None or assertion.matcher in ("", "toPass"):
        return
    matcher = assertion.matcher
    yield Effect(_strength(file, assertion, subject), file, call, matcher)
    if assertion.is_soft:
        yield Effect(Kind.SOFT, file, call)
    code = origin_text(file, subject)
    if matcher == "toBeFocused" or "activeElement" in code or "isFocused" in code:
        yield Effect(Kind.FOCUS, file, call)
    if _ARIA.fullmatch(matcher):
        yield Effect(Kind.ARIA, file, call)
    if _IMAGE.fullmatch(matcher) or (matcher == "toMatchSnapshot" and "screenshot" in code.lower()):
        yield Effect(Kind.BASELINE, file, call)


def origin_text(file: SuiteFile, node: Node) -> str:
    """The code behind a subject, through a variable or a page object's field, getter or method."""
    node = _bare(node)
    source = file.source
    member = node.callee if isinstance(node, Call) else node
    if isinstance(member, Member):
        owner = file.value(member.object)
        if isinstance(owner, Instance) and (field := owner.of.node.fields.get(member.name)):
            given = field.method.results if field.method else [each for each, _ in field.assigned]
            if len(given) == 1:
                node, source = given[0], owner.of.context.module.script.source
        elif isinstance(owner, ObjectValue) and (entry := owner.node.get(member.name)):
            node, source = entry.value, owner.context.module.script.source
    start = max(node.start, node.end - _TEXT_BYTES)
    return source.data[start : node.end].decode(errors="replace")


def _strength(file: SuiteFile, assertion: Assertion, subject: Node) -> Kind:
    matcher, is_negated, expected = assertion.matcher, assertion.is_negated, assertion.expected
    # A count of none is as exact as any other.
    if assertion.claim is not Claim.VALUE and matcher != "toHaveCount":
        if assertion.claim is Claim.ABSENCE:
            return Kind.ABSENCE
        return Kind.EXACT if _NAMES_ITS_TEXT.search(origin_text(file, subject)) else Kind.PRESENCE
    is_data = isinstance(_bare(subject), Member)
    is_truth = isinstance(expected, Constant) and expected.word in ("true", "false")
    if matcher in _TRUTHY:
        return Kind.PRESENCE if is_data else Kind.BOOLEAN
    if matcher in _EQUAL and is_truth:
        # A field that is itself true or false has no better matcher.
        return Kind.EXACT if is_data else Kind.BOOLEAN
    is_zero = isinstance(expected, Number) and not expected.value
    if is_zero and (matcher in _ABOVE or is_negated):
        return Kind.PRESENCE
    return Kind.PRESENCE if is_negated and matcher in ("toBeEmpty", "empty") else Kind.EXACT


def _bare(node: Node) -> Node:
    node = unaliased(node)
    return unaliased(node.value) if isinstance(node, Await) else node
