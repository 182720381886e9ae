"""Rewrites a selector that goes by a test id or an id, so that it finds the same elements."""

import re
from itertools import pairwise

from suitewise.membership.options import Options
from suitewise.model.file import SuiteFile
from suitewise.model.selectors import HOLE, Selector
from suitewise.patterns import pattern
from suitewise.rewrites.text import text_of
from suitewise.rule import Change, Fix
from suitewise.syntax.nodes import Call, Member, Name, Node, Template, Text

_DEFAULT_ATTRIBUTE = "data-testid"
_VALUE = r"""(?:"[^"'\\]+"|'[^"'\\]+')"""
_ATTRIBUTE = rf"\[([\w-]+)(?:=({_VALUE}|[\w-]+))?\]"
_IDENTIFIER = r"[a-zA-Z_][\w-]*"
# A tag, an id and attributes: what stands between two spaces, short of classes and pseudo-classes.
_COMPOUND = pattern(rf"(?:{_IDENTIFIER})?(?:#{_IDENTIFIER})?(?:{_ATTRIBUTE})*")
_WORD = pattern(rf"""(?:{_VALUE}|\S)+""")
_XPATH_STEP = pattern(rf"//(\*|[a-z][a-z\d]*)(?:\[@(id|data-[a-z-]+)\s*=\s*({_VALUE})\])?")


def by_test_id(file: SuiteFile, selector: Selector) -> Fix | None:
    """Chains `getByTestId`, where that leaves no class, id or nesting in any selector."""
    written, call = selector.argument, selector.argument.parent
    if not isinstance(call, Call) or call.name != "locator" or call.args != [written]:
        return None
    if not isinstance(written, (Text, Template)) or not isinstance(call.callee, Member):
        return None
    if call.callee.index or "\\" in file.source.slice(written):
        return None
    css = _as_css(selector.text)
    words = _WORD.findall(css or re.sub(rf"^id=({_IDENTIFIER})$", r"#\1", selector.text))
    if not all(map(_COMPOUND.fullmatch, words)) or not any("[" in w or "#" in w for w in words):
        return None
    attribute = file.shared(_test_id_attribute)
    ids = [_value_of(attribute, word) for word in words] if attribute else []
    others = [word for word, found in zip(words, ids, strict=False) if not found]
    is_nested = any(not (a or b) for a, b in pairwise(ids))
    if not any(ids) or is_nested or any(re.search(r"#|\[(?:id|class)\b", w) for w in others):
        return None
    links = (
        f"getByTestId({_quoted(file, written, found)})"
        if found
        else f"locator({_quoted(file, written, word)})"
        for word, found in zip(words, ids, strict=True)
    )
    code = ".".join(links)
    for hole in written.holes if isinstance(written, Template) else ():
        code = code.replace(HOLE, f"${{{text_of(file, hole)}}}", 1)
    title = f"Use getByTestId, which is taken to go by `{attribute}`"
    if css:
        title += " and also looks inside shadow roots"
    return Fix(title, (Change(call.callee.name_start, call.end, code),))


def as_css(file: SuiteFile, selector: Selector) -> Fix | None:
    """For an XPath of ids and test ids: in its place, or in a constant that is used for no more."""
    css = _as_css(selector.text)
    written = _sole_literal(file, selector.argument) if css else None
    if css is None or written is None or "\\" in file.source.slice(written):
        return None
    change = Change(written.start, written.end, _quoted(file, written, css))
    return Fix("Write it as CSS, which also looks inside shadow roots", (change,))


def _as_css(xpath: str) -> str | None:
    xpath = xpath.removeprefix("xpath=")
    steps = _XPATH_STEP.findall(xpath)
    if _XPATH_STEP.sub("", xpath) or not any(attribute for _, attribute, _ in steps):
        return None
    parts = []
    for tag, attribute, value in steps:
        is_plain_id = attribute == "id" and re.fullmatch(_IDENTIFIER, value[1:-1], re.ASCII)
        test = f"#{value[1:-1]}" if is_plain_id else f"[{attribute}={value}]" if attribute else ""
        parts.append(f"{tag.strip('*')}{test}" or "*")
    return " ".join(parts)


def _value_of(attribute: str, compound: str) -> str:
    """What a compound asks this attribute to be, if it asks nothing else."""
    if attribute == "id" and re.fullmatch(f"#{_IDENTIFIER}", compound):
        return compound[1:]
    found = re.fullmatch(_ATTRIBUTE, compound)
    return (found[2] or "").strip("\"'") if found and found[1] == attribute else ""


def _quoted(file: SuiteFile, like: Node, text: str) -> str:
    quote = file.source.slice(like)[0]
    if quote == "`" and HOLE not in text and "'" not in text:
        quote = "'"
    return f"{quote}{text}{quote}"


def _sole_literal(file: SuiteFile, argument: Node) -> Text | None:
    binding = argument.binding if isinstance(argument, Name) else None
    if binding is None:
        return argument if isinstance(argument, Text) else None
    apis = ((use, file.api(use.parent)) for use in binding.reads)
    if binding.exported or not all(api and api.selector is use for use, api in apis):
        return None
    return binding.sole_value if isinstance(binding.sole_value, Text) else None


def _test_id_attribute(file: SuiteFile) -> str | None:
    """What `getByTestId` goes by. None where projects differ, or where it cannot be told."""
    if re.search(rb"[tT]estIdAttribute", file.source.data):
        return None
    found: set[object] = set() if file.configs else {_DEFAULT_ATTRIBUTE}
    for config in file.configs:
        found |= config.module.root.fact(_attributes_in, _attributes_in, config.options)
    only = found.pop() if len(found) == 1 else None
    return only if isinstance(only, str) else None


def _attributes_in(top: Options) -> set[object]:
    found: set[object] = {None} if top.has_unknown_projects else set()
    for project in top.projects or [top]:
        for section in (project, top):
            forms = section.get("use", "testIdAttribute")
            found.update(each.constant for each in forms.found)
            found.update([None] * forms.unknown)
            if not forms.unset:
                break
        else:
            found.add(_DEFAULT_ATTRIBUTE)
    return found
