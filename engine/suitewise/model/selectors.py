"""Reads the selector strings that a file passes to Playwright."""

import re
from typing import TYPE_CHECKING, NamedTuple

from suitewise.patterns import pattern
from suitewise.resolve.api_table import TAKES_SELECTOR
from suitewise.resolve.constants import Expression
from suitewise.rule import Cause
from suitewise.syntax.nodes import Binary, Call, Node, Template, Text

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

# Stands for a part that is computed.
HOLE = "\ue000"

_METHODS = sorted({entry.partition(".")[2] for entry in TAKES_SELECTOR})
_QUOTED = pattern(r"""(['"])(?:\\.|(?!\1)[^\\])*+\1?""", re.DOTALL)
_ENGINE = pattern(r"\*?([\w:-]+)\s*=")
_SELECTOR_TEXT = pattern(r"""^text=['"]?([^>]*?)['"]?$|:(?:has-text|text(?:-is)?)\((['"])(.*?)\2""")
_NTH = pattern(r":nth-(?:last-)?(?:child|of-type)\(\s*\d+\s*\)|:nth-match\(.*,\s*\d+\s*\)")
_EDGE = pattern(r":(?:first|last)-(?:child|of-type)")
_TEXT_ARGUMENT = pattern(r":(?:has-text|text(?:-is|-matches)?)\([^()]*\)")
_ATTRIBUTE = pattern(r"\[\s*([\w-]*)[^\[\]]*\]")
_TEST_ID = pattern(r"data-(?:test|qa|cy|e2e|pw|automation)[\w-]*")
_ARGUMENTS = pattern(r"\([^()]*\)")
_GENERATED = pattern(
    r"^(?:css|svelte|jsx|astro|emotion)-(?=[a-z]*\d)[a-z\d]+(?:-|$)|^sc-[a-zA-Z\d]*[A-Z\d]|^jss\d"
    r"|^makeStyles-|^ng-tns-|(?:^|[_-])(?=[a-zA-Z\d]{5,10}$)(?:[a-zA-Z]*\d+[a-zA-Z]+\d|\d[a-z]*[A-Z])"
)
_MANY_PARTS = 3
_STRUCTURE = pattern(r"[>+~]|[^\s,(]\s+[^\s,)]|:(?:first|last|only)-(?:child|of-type)")


class Selector(NamedTuple):
    """A selector string that is handed to Playwright, wherever it is written.

    `parts` has the engine and the body of each part between `>>`, with quoted text emptied.
    """

    argument: Node
    text: str
    parts: list[tuple[str, str]]
    causes: tuple[Cause, ...]

    @property
    def basis(self) -> str | None:
        """What of the page's make-up it depends on, if anything."""
        for engine, body in self.parts:
            if engine in ("xpath", "id"):
                return "an XPath" if engine == "xpath" else "an id"
            if engine not in ("css", "css:light"):
                continue
            attributes = _ATTRIBUTE.findall(body)
            bare = _ATTRIBUTE.sub("@", _TEXT_ARGUMENT.sub("", body))
            if "class" in attributes or re.search(rf"\.[\w\\{HOLE}-]", bare):
                return "a CSS class"
            if "id" in attributes or "#" in bare:
                return "an id"
            # Test ids, one inside another, are what chained `getByTestId` calls would be.
            is_test_ids = not bare.strip(f"@ {HOLE}") and all(map(_TEST_ID.fullmatch, attributes))
            if _STRUCTURE.search(bare) and not is_test_ids:
                return "how the page is nested"
        return None

    @property
    def is_brittle(self) -> bool:
        """Whether it spells out the page's layout, or a class name that a build makes up."""
        css = [body for engine, body in self.parts if engine in ("css", "css:light")]
        if any(engine == "xpath" for engine, _ in self.parts):
            return True
        bare = [_ATTRIBUTE.sub("@", _TEXT_ARGUMENT.sub("", body)) for body in css]
        if any(re.search("[>+~]", each) or _has_generated_class(each) for each in bare):
            return True
        chains = (_ARGUMENTS.sub("", each).split(",") for each in bare)
        return sum(max(len(chain.split()) for chain in each) for each in chains) >= _MANY_PARTS

    @property
    def has_position(self) -> bool:
        return any(
            (engine == "nth" and body.lstrip("-").isdigit())
            or (engine == "css" and _NTH.search(body))
            or (engine == "xpath" and re.search(r"\[\d+\]", body))
            for engine, body in self.parts
        )

    @property
    def quoted_text(self) -> str:
        """The fixed text that it looks for, with `text=` or `:has-text`."""
        found = _SELECTOR_TEXT.search(self.text)
        text = (found[1] or found[3] or "") if found else ""
        return "" if HOLE in text else text


def selectors_in(file: "SuiteFile") -> list[Selector]:
    found = []
    for api in file.api_calls(*_METHODS):
        argument = api.selector
        if argument is None or api.on("AndroidDevice"):
            continue
        source = argument
        if isinstance(source, Call) and source.name == "format" and source.args:
            source = source.args[0]
        written = (
            Expression(source, file.module)
            if isinstance(source, Text)
            else file.literals(source).sole
        )
        if written and (text := _text(written.node)).strip(HOLE):
            text = re.sub("%[sd]", HOLE, text) if source is not argument else text
            causes = file.cause(written, "The selector is written here.")
            found.append(Selector(argument, text, _parts(text), causes))
    return found


def picks_by_position(written: Node) -> bool:
    """Whether a selector does as `nth`, `first` or `last` do, with any index."""
    text = _EDGE.sub(":nth-child(1)", _text(written).replace(HOLE, "1"))
    return Selector(written, text, _parts(text), ()).has_position


def _has_generated_class(css: str) -> bool:
    """Such as `css-1x9z3kq`, `sc-bdVaJa` or `Card_title__3xKp9`, but no `col-md-6`."""
    return any(_GENERATED.search(name) for name in re.findall(r"\.([\w-]+)", css))


def _parts(text: str) -> list[tuple[str, str]]:
    parts = []
    for part in _QUOTED.sub('""', text).split(">>"):
        part = part.strip()
        if named := _ENGINE.match(part):
            parts.append((named[1], part[named.end() :].strip()))
        elif part.lstrip("(").startswith(("//", "..", ".//")):
            parts.append(("xpath", part))
        else:
            parts.append(("text" if part.startswith('"') else "css", part))
    return parts


def _text(node: Node) -> str:
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Template):
        return HOLE.join(node.parts)
    if isinstance(node, Binary) and node.operator == "+":
        return _text(node.left) + _text(node.right)
    return HOLE
