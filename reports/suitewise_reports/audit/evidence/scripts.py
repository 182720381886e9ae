"""What the audit keeps of a script once its tree is gone, whether or not any of it runs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise.document import Document
from suitewise.model.file import SuiteFile
from suitewise.reasons import reason_problem
from suitewise.suppressions.directives import Directive, read_directives
from suitewise.syntax.nodes import Assign, Name, Number, Property, Text
from suitewise_reports.audit.evidence.credentials import Credential, in_script
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.sleeps import sleeps_in_script

_DEAD_STEP = re.compile(r"\s*(?:await [\w.$]+\(|expect(?:\.soft)?\().*[;)]\s*")
_SKU_NAME = re.compile(r"(?:\w*_)?(?:sku|SKU)(?:_?(?:id|Id|ID))?|\w*Sku(?:Id)?")


class Script(NamedTuple):
    """`first_class` is noted with the names of all. `sleeps` are those that no rule looked for."""

    path: str
    is_checked: bool
    lines: int
    packages: tuple[str, ...]
    first_class: Place | None
    secrets: tuple[str, ...]
    credentials: tuple[Credential, ...]
    directives: tuple[Directive, ...]
    sleeps: tuple[Place, ...]
    commented_steps: tuple[range, ...]
    skus: tuple[Place, ...]


def summarised(file: SuiteFile, is_checked: bool) -> Script:
    contents = file.module.contents
    names = " ".join(each.name for each in contents.classes)
    return Script(
        file.path,
        is_checked,
        file.source.line_of(len(file.source.data) - 1),
        tuple(each for each in contents.specifiers if not each.startswith(".")),
        place_of(file, contents.classes[0], names) if contents.classes else None,
        tuple(file.own_secrets),
        tuple(in_script(file)),
        directives_in(file),
        () if is_checked else tuple(sleeps_in_script(file)),
        _commented_steps(file),
        tuple(_skus(file)),
    )


def directives_in(document: Document) -> tuple[Directive, ...]:
    return tuple(each for each in read_directives(document) if reason_problem(each.reason) is None)


def _commented_steps(file: SuiteFile) -> tuple[range, ...]:
    """From the start of a block of comments to its first step: a block is one step taken out."""
    starts: dict[int, int] = {}
    found: dict[int, range] = {}
    for comment in file.comments:
        line = file.source.line_of(comment.start)
        start = starts[line] = starts.get(line - 1, line)
        if len(comment.text) < 300 and _DEAD_STEP.fullmatch(comment.text):
            found.setdefault(start, range(start, line + 1))
    return tuple(found.values())


def _skus(file: SuiteFile) -> Iterator[Place]:
    """A value with a fallback, such as `process.env.SKU ?? '123'`, is no literal."""
    for node in file.script.root.walk() if b"sku" in file.source.data.lower() else ():
        if isinstance(node, Property | Assign) and isinstance(node.value, Text | Number):
            named = node if isinstance(node, Property) else node.target
            name = named.name if isinstance(named, Property | Name) else ""
            value = str(node.value.value)[:60]
            if _SKU_NAME.fullmatch(name) and re.fullmatch(r"[\w.-]*\d[\w-]*", value):
                yield place_of(file, node)
