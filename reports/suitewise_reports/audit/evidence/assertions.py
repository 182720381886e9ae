"""How much an assertion says: Playwright's, WebdriverIO's, chai's and `node:assert`'s."""

import re
from collections.abc import Iterator
from itertools import groupby

from suitewise.model.assertions import Assertion, Claim, as_assertion
from suitewise.model.file import SuiteFile
from suitewise.resolve.values import External, ObjectValue
from suitewise.syntax.flow import statement_of
from suitewise.syntax.nodes import Await, Block, Call, Constant, Function, Member, Node, Number
from suitewise.syntax.scopes import unaliased
from suitewise_reports.audit.evidence.amounts import amount_effects
from suitewise_reports.audit.evidence.effects import Effect, Kind, effect_at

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


def assertion_effects(file: SuiteFile) -> Iterator[Effect]:
    # Checks on plain data are not awaited, and are best made as one `toEqual`.
    on_the_page: dict[Node, Assertion] = {}
    for call in file.calls:
        assertion = as_assertion(call, file.callee(call))
        if assertion and assertion.subject and assertion.matcher not in ("", "toPass"):
            yield from _effects(file, assertion, assertion.subject)
            statement = statement_of(call)
            if b"await" in file.source.data[statement.start : call.end]:
                on_the_page[statement] = assertion
        elif not assertion and _checks_unseen(file, call):
            yield effect_at(Kind.UNSEEN_CHECK, file, call)
    for block in dict.fromkeys(each.parent for each in on_the_page):
        items = block.items if isinstance(block, Block) else ()
        for is_check, group in groupby(items, on_the_page.__contains__):
            if is_check and len(run := [on_the_page[each] for each in group]) > 1:
                kind = Kind.SOFT_BLOCK if any(each.is_soft for each in run) else Kind.BLOCK
                yield effect_at(kind, file, run[0].expect, str(len(run)))


def _checks_unseen(file: SuiteFile, call: Call) -> bool:
    callee = file.callee(call)
    if not isinstance(callee, External):
        return bool(file.graph.helpers) and file.graph.is_assertion_helper(file.operation(call))
    operation = file.operation(call)
    # Another library's matcher belongs to its `expect`, which is counted.
    is_whole = operation.asserts and "expect" not in callee.path
    return is_whole or file.graph.is_assertion_helper(operation)


def _effects(file: SuiteFile, assertion: Assertion, subject: Node) -> Iterator[Effect]:
    call, matcher, code = assertion.expect, assertion.matcher, _origin_text(file, subject)
    strength = _strength(assertion, subject, code)
    yield effect_at(strength, file, call)
    yield from amount_effects(file, assertion, strength, code)
    if assertion.is_soft:
        yield effect_at(Kind.SOFT, file, call)
    if matcher == "toBeFocused" or "activeElement" in code or "isFocused" in code:
        yield effect_at(Kind.FOCUS, file, call)
    if _ARIA.fullmatch(matcher):
        yield effect_at(Kind.ARIA, file, call)
    if _IMAGE.fullmatch(matcher) or (matcher == "toMatchSnapshot" and "screenshot" in code.lower()):
        name = file.constant(assertion.expected) if assertion.expected else None
        yield effect_at(Kind.BASELINE, file, call, name if isinstance(name, str) else "")


def _origin_text(file: SuiteFile, node: Node) -> str:
    """The code behind a subject, through a variable or a page object's field, getter or method."""
    node = _bare(node)
    source = file.source
    member = node.callee if isinstance(node, Call) else node
    if isinstance(member, Member):
        owner = file.value(member.object)
        if site := file.definition(member):
            given = site.node.results if isinstance(site.node, Function) else [site.node]
            if len(given) == 1:
                node, source = given[0], site.module.script.source
        elif isinstance(owner, ObjectValue) and (entry := owner.node.get(member.name)):
            node, source = entry.value, owner.context.module.script.source
    start = max(node.start, node.end - _TEXT_BYTES)
    return source.data[start : node.end].decode(errors="replace")


def _strength(assertion: Assertion, subject: Node, code: str) -> Kind:
    matcher, is_negated, expected = assertion.matcher, assertion.is_negated, assertion.expected
    # A count of none is as exact as any other.
    if assertion.claim is not Claim.VALUE and matcher != "toHaveCount":
        if assertion.claim is Claim.ABSENCE:
            return Kind.ABSENCE
        return Kind.EXACT if _NAMES_ITS_TEXT.search(code) else Kind.PRESENCE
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
