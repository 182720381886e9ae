"""Answers "what is this?", lazily, and remembers the answers that are complete."""

import sys
from collections.abc import Callable, Hashable
from typing import TypeVarTuple

from suitewise.resolve import calls, members, variables
from suitewise.resolve.annotated import annotated
from suitewise.resolve.classes import class_types, this_value
from suitewise.resolve.generics import types_in
from suitewise.resolve.modules import Modules
from suitewise.resolve.values import (
    CIRCULAR,
    NOTHING,
    PLAIN,
    UNKNOWN,
    ApiMethod,
    ArrayValue,
    ClassValue,
    Closure,
    Context,
    External,
    Instance,
    ObjectValue,
    TypeArguments,
    Value,
    awaited,
    best,
    is_known,
    join,
    maybe,
    present,
)
from suitewise.syntax.builder import MAX_NESTING
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Assign,
    Await,
    Binary,
    Branch,
    Call,
    Class,
    Constant,
    Function,
    Member,
    Name,
    Node,
    Number,
    ObjectLiteral,
    Template,
    Text,
    This,
    Unary,
)
from suitewise.syntax.scopes import Path

_MAX_DEPTH = MAX_NESTING + 50
_STACK_FRAMES = 20 * _MAX_DEPTH
_MAX_CONTEXT_DEPTH = 5
_ASKING = Value()
_ALWAYS_PLAIN = frozenset((Text, Number, Template, Unary))

_Args = TypeVarTuple("_Args")


class Resolver:
    """Works out what an expression is, across files."""

    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        # Answers that belong to no one module.
        self.answers: dict[Hashable, Value] = {}
        self._contexts: dict[Hashable, Context] = {}
        self._depth = 0
        self._cuts = 0
        self._provisional: dict[tuple[int, Hashable], Value] = {}
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_FRAMES))

    def forget_shared_answers(self) -> None:
        self.answers.clear()
        self._contexts.clear()

    def adopt(self, other: "Resolver") -> None:
        self.answers, self._contexts = other.answers, other._contexts

    def remember(
        self,
        answers: dict[Hashable, Value],
        key: Hashable,
        compute: Callable[["Resolver", *_Args], Value],
        *args: *_Args,
    ) -> Value:
        """An answer cut short by a cycle or the bound lasts only for the outermost question."""
        found = answers.get(key)
        if found is not None and found is not _ASKING:
            return found
        if found is None and self._provisional:
            found = self._provisional.get((id(answers), key))
        if found is not None or self._depth >= _MAX_DEPTH:
            self._cuts += 1
            return CIRCULAR if found is _ASKING else found or UNKNOWN
        cuts = self._cuts
        answers[key] = _ASKING
        self._depth += 1
        try:
            found = compute(self, *args)
        finally:
            self._depth -= 1
            del answers[key]
            if self._provisional and not self._depth:
                self._provisional.clear()
        if cuts == self._cuts:
            answers[key] = found
        elif self._depth:
            self._provisional[id(answers), key] = found
        return found

    def context(
        self, function: Function, around: Context, args: tuple[Value, ...], this: Value | None
    ) -> Context:
        """The context of one call. Calls that tell nothing new share the one around them."""
        if not args and this is None:
            return around
        key = function, around, args, this
        context = self._contexts.get(key)
        if context is None:
            depth = 1 + max(around.depth, (this or PLAIN).depth, *(arg.depth for arg in args))
            if depth > _MAX_CONTEXT_DEPTH:
                return around.module.root
            context = self._contexts[key] = Context(
                around.module, function, around, args, this, depth
            )
        return context

    def value(self, node: Node, context: Context) -> Value:
        if type(node) is Name:
            binding = node.binding
            if binding is None:
                found: Value = External("", (node.name,))
            else:
                home = context if context.parent is None else context.around(binding.function)
                found = home.answers.get(binding, _ASKING)
                if found is _ASKING:
                    found = self.remember(home.answers, binding, variables.value_of, binding, home)
        elif type(node) is Member:
            found = context.answers.get(node, _ASKING)
            if found is _ASKING:
                cuts = self._cuts
                found = members.accessed(self, node, context)
                if cuts == self._cuts:
                    context.answers[node] = found
        elif type(node) is Call:
            found = context.answers.get(node, _ASKING)
            if found is _ASKING:
                callee = context.answers.get(node.callee)
                if type(callee) is ApiMethod and callee.name != "waitForEvent":
                    # Most calls are these, and they can lead to no cycle.
                    found = callee.result
                else:
                    found = self.remember(context.answers, node, calls.result_of, node, context)
        elif type(node) in _ALWAYS_PLAIN:
            found = PLAIN
        else:
            found = self._other(node, context)
        casts = context.module.casts
        if casts and node in casts:
            declared = annotated(self, casts[node], context.module, types_in(self, context))
            # A cast does not prove that the value is there.
            return best(found, declared if is_known(found) else maybe(declared))
        return found

    def member(self, owner: Value, name: str) -> Value:
        return members.member(self, owner, name)

    def follow(self, whole: Value, path: Path) -> Value:
        """The part of a value that destructuring takes."""
        for step in path:
            whole = members.part(self, whole, step)
        return whole

    def returned_by(self, callee: Value) -> Value:
        """What a function returns when nothing is known of its arguments."""
        return calls.returned_by(self, callee)

    def class_types(self, instance: Instance, owner: Class) -> TypeArguments:
        """What the type parameters of an object's class, or of one of its bases, stand for."""
        return class_types(self, instance, owner)

    def _other(self, node: Node, context: Context) -> Value:
        match node:
            case Function():
                return Closure(node, context)
            case Await():
                return awaited(self.value(node.value, context))
            case This():
                return this_value(self, node, context)
            case ObjectLiteral():
                return ObjectValue(node, context)
            case ArrayLiteral():
                return ArrayValue(node, context)
            case Constant():
                return NOTHING if node.word in ("null", "undefined") else PLAIN
            case Class():
                return ClassValue(node, context)
            case Branch(otherwise=Node() as otherwise):
                return join([self.value(node.then, context), self.value(otherwise, context)])
            case Binary(operator="||" | "??"):
                left = self.value(node.left, context)
                left = CIRCULAR if left is NOTHING else present(left)
                return join([left, self.value(node.right, context)])
            case Binary(operator="&&"):
                return maybe(self.value(node.right, context))
            case Binary(operator=","):
                return self.value(node.right, context)
            case Binary():
                return PLAIN
            case Assign(operator="=" | "??=" | "||=", value=Node() as value):
                return self.value(value, context)
        return UNKNOWN
