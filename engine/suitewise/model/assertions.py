"""`expect(subject).matcher(…)`, taken apart."""

from suitewise.resolve.api_table import RETRYING_MATCHERS
from suitewise.resolve.values import ExpectApi
from suitewise.syntax.nodes import Call, Member, Node

_MODIFIERS = ("not", "resolves", "rejects")


class Assertion:
    """`whole` ends with the matcher's call, or where the chain stops short of one."""

    __slots__ = ("expect", "is_soft", "is_poll", "modifiers", "matcher", "call", "whole")

    def __init__(self, expect: Call, api: ExpectApi) -> None:
        self.expect = expect
        self.is_soft = api.soft
        self.is_poll = api.member == "poll"
        self.modifiers: list[str] = []
        self.matcher = ""
        self.call: Call | None = None
        node: Node = expect
        while not self.matcher and isinstance(node.parent, Member) and node.parent.object is node:
            node = node.parent
            if node.name in _MODIFIERS:
                self.modifiers.append(node.name)
            else:
                self.matcher = node.name or "[computed]"
        if self.matcher and isinstance(node.parent, Call) and node.parent.callee is node:
            node = self.call = node.parent
        self.whole = node

    @property
    def subject(self) -> Node | None:
        return self.expect.arg(0)

    @property
    def expected(self) -> Node | None:
        return self.call.arg(0) if self.call else None

    @property
    def is_negated(self) -> bool:
        return self.modifiers.count("not") % 2 == 1

    @property
    def retries(self) -> bool:
        return self.is_poll or self.matcher in RETRYING_MATCHERS

    @property
    def compares_once(self) -> bool:
        """A complete assertion on the subject itself, as it is at that moment."""
        settles = "resolves" in self.modifiers or "rejects" in self.modifiers
        return self.call is not None and self.subject is not None and not (self.retries or settles)
