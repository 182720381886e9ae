"""Follows an expression to the literals that it may come to: through names, imports and spreads."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from suitewise.patterns import pattern
from suitewise.resolve.exports import Declared, locate
from suitewise.resolve.modules import Module
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import Closure, External, PlaywrightExport
from suitewise.syntax.modules import WHOLE_MODULE, required
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Assign,
    Await,
    Binary,
    Branch,
    Call,
    Constant,
    Member,
    Name,
    Node,
    Number,
    ObjectLiteral,
    Property,
    Spread,
    Text,
    This,
    Unary,
)
from suitewise.syntax.scopes import Binding, Import, unaliased

_MAX_STEPS = 400
_CI_TEST = pattern(
    r"(?:process\.env(?:\.CI|\[.CI.\])|CI|is_?[cC][iI]|IS_CI)(?:\s*(===?|!==?)\s*(\S+))?"
)
_CONSTANTS = {"true": True, "false": False}


class Expression(NamedTuple):
    """An expression in its module. `in_ci` is set where it applies only in CI, or only outside."""

    node: Node
    module: Module
    in_ci: bool | None = None
    arguments: "Mapping[Binding, Expression | None]" = MappingProxyType({})

    def at(self, node: Node) -> "Expression":
        return Expression(node, self.module, self.in_ci, self.arguments)

    @property
    def constant(self) -> str | float | bool | None:
        if isinstance(self.node, (Text, Number)):
            return self.node.value
        return _CONSTANTS.get(self.node.word) if isinstance(self.node, Constant) else None


class PossibleLiterals:
    """What something may be. With `unknown` it may be something else too; with `unset`, nothing."""

    def __init__(self, *found: Expression, unknown: bool = False, unset: bool = False) -> None:
        self.found = list(found)
        self.unknown = unknown
        self.unset = unset

    def add(self, other: "PossibleLiterals") -> "PossibleLiterals":
        self.found += other.found
        self.unknown |= other.unknown
        self.unset |= other.unset
        return self

    @property
    def sole(self) -> Expression | None:
        return self.found[0] if len(self.found) == 1 and not self.unknown else None


class Expansion:
    """One question's worth of work, which is bounded."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._steps = 0

    def forms(self, written: Expression) -> PossibleLiterals:
        node = written.node
        self._steps += 1
        if self._steps > _MAX_STEPS:
            return PossibleLiterals(unknown=True)
        match node:
            case Name(binding=Binding() as binding):
                return self._variable(binding, written)
            case Member(object=This(holder=holder)) if holder and holder.owner:
                field = holder.owner.field(node.name, holder.is_static)
                if len(field.assigned) == 1:
                    return self.forms(written.at(field.assigned[0][0]))
            case Member() if node.name:
                if specifier := _module_behind(node.object):
                    return self._imported(
                        written.module, Import(specifier, node.name), written.in_ci
                    )
                return self.entry(self.forms(written.at(node.object)), node.name)
            case Branch(otherwise=Node() as otherwise):
                in_ci = _ci_test(node.test, written.module)
                outside = None if in_ci is None else not in_ci
                then = self.forms(_when(written.at(node.then), in_ci))
                return then.add(self.forms(_when(written.at(otherwise), outside)))
            case Binary(operator="||" | "??"):
                left = self.forms(written.at(node.left))
                left.unset = False
                return left.add(self.forms(written.at(node.right)))
            case Binary(operator="&&"):
                right = _when(written.at(node.right), _ci_test(node.left, written.module))
                return self.forms(right).add(PossibleLiterals(unset=True))
            case Constant(word="undefined" | "null"):
                return PossibleLiterals(unset=True)
            case Await():
                return self.forms(written.at(node.value))
            case Call():
                return self._call(node, written)
            case Name() | Member():
                pass
            case _:
                return PossibleLiterals(written)
        return PossibleLiterals(unknown=True)

    def entry(self, owners: PossibleLiterals, name: str) -> PossibleLiterals:
        """The forms of one key of some objects."""
        given = self.given(owners, name)
        result = PossibleLiterals(unknown=given.unknown, unset=given.unset)
        for written in given.found:
            result.add(self.forms(written))
        return result

    def given(self, owners: PossibleLiterals, name: str) -> PossibleLiterals:
        """The expressions that stand after a key, not followed further."""
        result = PossibleLiterals(unknown=owners.unknown, unset=owners.unset)
        for owner in owners.found:
            if isinstance(owner.node, ObjectLiteral):
                result.add(self._last(owner, owner.node.items, name))
            elif isinstance(owner.node, Call):
                result.add(self._last(owner, owner.node.args, name, is_deep=name == "use"))
            else:
                result.unknown = True
        return result

    def items(self, arrays: PossibleLiterals) -> tuple[list[PossibleLiterals], bool]:
        """The forms of each item of some arrays, and whether there may be more items."""
        items: list[PossibleLiterals] = []
        unknown = arrays.unknown
        for array in arrays.found:
            unknown |= not isinstance(array.node, ArrayLiteral)
            for item in array.node.items if isinstance(array.node, ArrayLiteral) else ():
                if isinstance(item, Spread):
                    inner, more = self.items(self.forms(array.at(item.value)))
                    items, unknown = items + inner, unknown or more
                else:
                    items.append(self.forms(array.at(item)))
        return items, unknown

    def exported(self, module: Module) -> PossibleLiterals:
        exports = module.outline.exports
        whole = exports.get(WHOLE_MODULE)
        if isinstance(whole, Node):
            return self.forms(Expression(whole, module))
        return self._imported(module, Import(module.path, "default"), None)

    def _last(
        self, owner: Expression, parts: list[Node], name: str, is_deep: bool = False
    ) -> PossibleLiterals:
        result = PossibleLiterals()
        for part in reversed(parts):
            if isinstance(part, Property):
                result.unknown |= part.key is not None
                if part.name == name:
                    return result.add(PossibleLiterals(owner.at(part.value)))
                continue
            spread = part.value if isinstance(part, Spread) else part
            if self._is_device(spread, owner.module):
                continue
            inner = self.given(self.forms(owner.at(spread)), name)
            is_settled = not inner.unset and not inner.unknown
            inner.unset = False
            result.add(inner)
            if is_settled and not is_deep:
                return result
        result.unset = True
        return result

    def _is_device(self, node: Node, module: Module) -> bool:
        """A device of Playwright's sets only how the browser looks."""
        if not isinstance(node, Member) or not isinstance(node.object, Name):
            return False
        binding = node.object.binding
        return binding is not None and "devices" in {*binding.path, *(binding.imported or ())}

    def _variable(self, binding: Binding, written: Expression) -> PossibleLiterals:
        if binding.imported:
            return self._imported(written.module, binding.imported, written.in_ci)
        path = binding.path
        if path and isinstance(path[0], str) and (specifier := _module_behind(binding.value)):
            result = self._imported(written.module, Import(specifier, path[0]), written.in_ci)
            path = path[1:]
        elif binding.kind == "param":
            if binding not in written.arguments:
                return PossibleLiterals(unknown=True)
            argument = written.arguments[binding]
            default = written.at(binding.value) if binding.value else None
            start = argument or default
            result = (
                self.forms(_when(start, written.in_ci)) if start else PossibleLiterals(unset=True)
            )
        elif binding.value is not None:
            result = self.forms(written.at(binding.value))
        else:
            result = PossibleLiterals(unset=True)
        for step in path:
            result = (
                self.entry(result, step)
                if isinstance(step, str)
                else PossibleLiterals(unknown=True)
            )
        if result.unset and binding.default is not None:
            result.unset = False
            result.add(self.forms(written.at(binding.default)))
        is_mutable = not all(isinstance(each.node, (Text, Number)) for each in result.found)
        if is_mutable and binding.function is None:
            written.module.script.bodies.lower_mentions(binding.name)
        result.unknown |= bool(binding.writes) or (is_mutable and _is_changed_in_place(binding))
        return result

    def _imported(self, importer: Module, imported: Import, in_ci: bool | None) -> PossibleLiterals:
        found = locate(self._resolver.modules, importer.path, imported)
        if not isinstance(found, Declared):
            return PossibleLiterals(unknown=True)
        module, what, member = found
        if isinstance(what, str):
            binding = module.outline.scope.names.get(what)
            what = binding.node if binding else None
        elif what is None and isinstance(whole := module.outline.exports.get(WHOLE_MODULE), Node):
            what = whole
        if what is None:
            return PossibleLiterals(unknown=True)
        forms = self.forms(Expression(what, module, in_ci))
        return self.entry(forms, member) if member else forms

    def _call(self, call: Call, written: Expression) -> PossibleLiterals:
        if specifier := required(call):
            return self._imported(written.module, Import(specifier, "*"), written.in_ci)
        callee = self._resolver.value(call.callee, written.module.root)
        if callee in (PlaywrightExport("defineConfig"), External("", ("Object", "assign"))):
            return PossibleLiterals(written)
        if callee == External("", ("Object", "freeze")) and call.args:
            return self.forms(written.at(call.args[0]))
        if isinstance(callee, External) and callee.package in ("path", "url"):
            return PossibleLiterals(written)
        if not isinstance(callee, Closure) or not callee.node.results:
            return PossibleLiterals(unknown=True)
        arguments = {
            binding: written.at(arg) if (arg := call.arg(index)) else None
            for index, bindings in enumerate(callee.node.params)
            for binding in bindings
        }
        result = PossibleLiterals()
        for returned in callee.node.results:
            result.add(
                self.forms(Expression(returned, callee.context.module, written.in_ci, arguments))
            )
        return result


def _module_behind(node: Node | None) -> str | None:
    """The specifier, if this is a whole module: `import * as x`, or `require`."""
    imported = node.binding.imported if isinstance(node, Name) and node.binding else None
    if imported:
        return imported.specifier if imported.name == "*" else None
    return required(unaliased(node)) if node else None


def _when(written: Expression, in_ci: bool | None) -> Expression:
    return written if in_ci is None else written._replace(in_ci=in_ci)


def _ci_test(test: Node, module: Module) -> bool | None:
    """True for a condition that holds just in CI, False for one that holds just outside it."""
    holds = True
    for _ in range(_MAX_STEPS):
        test = unaliased(test)
        if isinstance(test, Unary) and test.operator == "!":
            test, holds = test.value, not holds
        elif isinstance(test, Call) and test.name == "Boolean" and test.args:
            test = test.args[0]
        else:
            break
    found = _CI_TEST.fullmatch(module.script.source.slice(test))
    if found is None:
        return None
    if found[1]:
        is_falsy = found[2].strip("'\"") in ("undefined", "null", "false", "0", "")
        holds ^= found[1].startswith("!") ^ is_falsy
    return holds


def _is_changed_in_place(binding: Binding) -> bool:
    for read in binding.reads:
        node: Node = read
        while isinstance(node.parent, Member) and node.parent.object is node:
            node = node.parent
        parent = node.parent
        if isinstance(parent, Assign) and parent.target is node:
            return True
        if isinstance(parent, Call) and parent.name in ("push", "unshift", "assign"):
            if parent.callee is node or (parent.name == "assign" and parent.arg(0) is node):
                return True
    return False
