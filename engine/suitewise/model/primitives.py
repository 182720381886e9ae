"""Whether an expression is surely a string, a number or the like: to the resolver, all is data."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from suitewise.patterns import pattern
from suitewise.syntax import nodes
from suitewise.syntax.nodes import Call, Member, Name, Node

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile


class Primitive(Enum):
    """What kind of data a value is."""

    STRING = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    NULL = auto()
    PATTERN = auto()
    DATE = auto()
    ARRAY = auto()
    # An array of nothing but strings.
    STRINGS = auto()


_DEEPEST = 8
_DECLARED = pattern(rb"\s*:\s*(string\[\]|string|number|boolean|Date)\s*[,)=;\r\n]")
_BY_TYPE = {
    b"string": Primitive.STRING,
    b"string[]": Primitive.STRINGS,
    b"number": Primitive.NUMBER,
    b"boolean": Primitive.BOOLEAN,
    b"Date": Primitive.DATE,
}


def _table(**names: str) -> dict[str, Primitive]:
    return {name: Primitive[kind] for kind, listed in names.items() for name in listed.split()}


# `getAttribute` is left out, as it gives null for an attribute that is not there.
_PLAYWRIGHT = _table(
    STRING="textContent innerText innerHTML inputValue title url text content suggestedFilename",
    NUMBER="count status",
    BOOLEAN="isVisible isHidden isEnabled isDisabled isChecked isEditable ok",
    STRINGS="allTextContents allInnerTexts",
)
_GLOBALS = _table(
    STRING="String JSON.stringify encodeURIComponent",
    NUMBER="Number parseInt parseFloat Number.parseInt Number.parseFloat Date.now Date.parse "
    "performance.now Math.abs Math.round Math.floor Math.ceil Math.min Math.max",
    STRINGS="Object.keys",
    ARRAY="Object.values Array.from",
)
_METHODS = _table(
    STRING="trim toLowerCase toUpperCase toString toFixed toISOString",
    NUMBER="getTime indexOf localeCompare",
    STRINGS="split",
)
_OPERATORS = _table(NUMBER="- * / % **", BOOLEAN="=== !== == != < <= > >= instanceof in")
_WORDS = _table(BOOLEAN="true false", NULL="null undefined")


def primitive_of(file: "SuiteFile", node: Node | None, depth: int = 0) -> Primitive | None:
    """None where it is not known, or is something else."""

    def of(inner: Node | None) -> Primitive | None:
        return primitive_of(file, inner, depth + 1) if depth < _DEEPEST else None

    match node:
        case nodes.Text() | nodes.Template():
            return Primitive.STRING
        case nodes.Number():
            return Primitive.NUMBER
        case nodes.Constant():
            return _WORDS.get(node.word, Primitive.PATTERN)
        case nodes.ArrayLiteral():
            are_strings = all(of(item) is Primitive.STRING for item in node.items)
            return Primitive.STRINGS if are_strings else Primitive.ARRAY
        case nodes.Unary():
            return {"!": Primitive.BOOLEAN, "-": Primitive.NUMBER}.get(node.operator)
        case nodes.Binary(operator="+" | "??" | "||"):
            left, right = of(node.left), of(node.right)
            if node.operator == "+" and Primitive.STRING in (left, right):
                return Primitive.STRING
            return left if left is right and left in (Primitive.STRING, Primitive.NUMBER) else None
        case nodes.Binary():
            return _OPERATORS.get(node.operator)
        case nodes.Await(value=Call() as call) if api := file.api(call):
            return None if _may_be_cut_short(file, call) else _PLAYWRIGHT.get(api.name)
        case Call() | Member() if _may_be_cut_short(file, node):
            return None
        case Call():
            return _result_of(file, node)
        case Member(name="length"):
            return Primitive.NUMBER
        case Member(index=Node()) if of(node.object) is Primitive.STRINGS:
            return Primitive.STRING if of(node.index) is Primitive.NUMBER else None
        case Name() if binding := node.binding:
            if declared := _DECLARED.match(file.source.data, binding.node.end):
                return _BY_TYPE[declared[1]]
            if binding.sole_value:
                found = of(binding.sole_value)
                # Anything may have been put into an array that began empty.
                is_empty = (
                    isinstance(binding.sole_value, nodes.ArrayLiteral)
                    and not binding.sole_value.items
                )
                return Primitive.ARRAY if is_empty else found
    constant = file.constant(node) if isinstance(node, (Name, Member)) else None
    return {str: Primitive.STRING, float: Primitive.NUMBER}.get(type(constant))


def _may_be_cut_short(file: "SuiteFile", node: Node) -> bool:
    return "?." in file.source.slice(node)


def _result_of(file: "SuiteFile", call: Call) -> Primitive | None:
    if api := file.api(call):
        return None if api.is_async else _PLAYWRIGHT.get(api.name)
    head = call.receiver or call.callee
    if isinstance(head, Name) and head.binding is None:
        name = file.source.slice(call.callee)
        if call.is_new:
            return {"Date": Primitive.DATE, "RegExp": Primitive.PATTERN}.get(name)
        if name in _GLOBALS:
            return _GLOBALS[name]
    return _METHODS.get(call.name) if call.receiver and not file.helper(call) else None
