"""Works out the number that a length of time comes to, through names, imports and arithmetic."""

import math
import operator
from collections.abc import Callable, Mapping

from suitewise.resolve.classes import field_site
from suitewise.resolve.constants import Expansion, Expression, PossibleLiterals
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import ClassValue, External, present
from suitewise.syntax.nodes import (
    Binary,
    Call,
    Function,
    Group,
    Member,
    Name,
    Number,
    Spread,
    Text,
    Unary,
)
from suitewise.syntax.scopes import Binding

Arguments = Mapping[Binding, Expression | None]

_MOST_STEPS = 200
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": math.pow,
}
_FUNCTIONS: dict[tuple[str, ...], Callable[[list[float]], float]] = {
    ("Math", "max"): max,
    ("Math", "min"): min,
    ("Math", "floor"): lambda numbers: math.floor(numbers[0]),
    ("Math", "ceil"): lambda numbers: math.ceil(numbers[0]),
    ("Math", "round"): lambda numbers: math.floor(numbers[0] + 0.5),
}
_CONVERSIONS = (("Number",), ("parseInt",), ("parseFloat",), ("Number", "parseInt"))


def longest(resolver: Resolver, duration: Expression) -> float | None:
    """The greatest of the values that the code shows, as in `CI ? 900 : 300` or `given ?? 900`."""
    try:
        found = _Evaluation(resolver).longest(duration)
    except (ArithmeticError, ValueError):
        return None
    return max(found, 0.0) if found is not None and math.isfinite(found) else None


def arguments_of(function: Function, call: Call, caller: Expression) -> Arguments:
    """What a call gives each parameter. One that it leaves out takes its default."""
    if any(isinstance(arg, Spread) for arg in call.args):
        return {}
    return {
        binding: caller.at(arg) if (arg := call.arg(index)) else None
        for index, bindings in enumerate(function.params)
        for binding in bindings
    }


class _Evaluation(Expansion):
    """An expansion that also goes into enums and the fields of classes, and that calculates."""

    def forms(self, written: Expression) -> PossibleLiterals:
        node = written.node
        declared = node.binding if isinstance(node, Name) else None
        if declared and declared.kind == "enum" and isinstance(declared.node.parent, Group):
            return PossibleLiterals(written.at(declared.node.parent.items[-1]))
        forms = super().forms(written)
        is_open = not forms.found and isinstance(node, (Call, Member))
        return PossibleLiterals(written) if is_open else forms

    def longest(self, written: Expression, converts: bool = False) -> float | None:
        """With `converts`, a string of digits counts as its number."""
        if self._steps > _MOST_STEPS:
            return None
        numbers = [self._computed(form, converts) for form in self.forms(written).found]
        return max((number for number in numbers if number is not None), default=None)

    def _computed(self, written: Expression, converts: bool) -> float | None:
        match node := written.node:
            case Number():
                return node.value
            case Text() if converts and node.value.isdecimal():
                return float(node.value)
            case Unary(operator="+"):
                return self.longest(written.at(node.value), converts=True)
            case Binary() if node.operator in _OPERATORS:
                left = self.longest(written.at(node.left))
                right = self.longest(written.at(node.right))
                if left is not None and right is not None:
                    return _OPERATORS[node.operator](left, right)
            case Call():
                return self._called(node, written)
            case Member():
                owner = present(self._resolver.value(node.object, written.module.root))
                site = field_site(self._resolver, owner, node.name)
                if isinstance(owner, ClassValue) and (field := owner.node.statics.get(node.name)):
                    site = (field.assigned[0][0], owner.context.module) if field.assigned else None
                return self.longest(Expression(*site)) if site else None
        return None

    def _called(self, call: Call, written: Expression) -> float | None:
        callee = self._resolver.value(call.callee, written.module.root)
        if not isinstance(callee, External) or callee.package or not call.args:
            return None
        if callee.path in _CONVERSIONS:
            return self.longest(written.at(call.args[0]), converts=True)
        if callee.path not in _FUNCTIONS:
            return None
        given = [self.longest(written.at(arg)) for arg in call.args]
        numbers = [number for number in given if number is not None]
        return _FUNCTIONS[callee.path](numbers) if numbers == given else None
