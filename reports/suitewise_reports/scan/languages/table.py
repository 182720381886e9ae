"""The shape of a language's table, and the readers that several languages share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from suitewise.source import Span
from suitewise_reports.scan.facts import Case, Import, Submodule, Suite, Symbol
from suitewise_reports.scan.outline import Declaration, Outline, Syntax

TestMacros = Mapping[str, bytes | None]
# Web frameworks spell a route much alike in every language. A client's calls look the same.
ROUTES = r"""
ROUTE  (Http)?(VERB|Request)(Mapping)?@|([Rr]oute|Path)@|^(re_)?path\(
ROUTE  ^(?!CLIENT)[\w.]*?(VERB|[Rr]oute|Handle(Func)?)\(  ^\s*["'`]/[^"'`]*["'`]\s*(,|$)
""".replace("CLIENT", r".*(?i:api|client|http\.VERB|axios|request|\$)")
ROUTES = ROUTES.replace("VERB", "(?i:get|post|put|patch|delete)")


def declared_symbols(outline: Outline) -> Iterator[Symbol]:
    for declaration in outline.declarations:
        parent = declaration.parent
        is_top = parent is None or parent.kind == "other"
        if declaration.name and is_top and declaration.node.type != "impl_item":
            yield Symbol(declaration.name)
        elif declaration.name and parent and parent.kind == "type":
            yield Symbol(declaration.name, parent.name)


def _concrete_classes(outline: Outline) -> dict[Declaration, bool]:
    """For the languages where every class that is not abstract is run."""
    return {
        owner: {"abstract", "interface", "trait"}.isdisjoint(outline.modifiers(owner))
        for owner in outline.declared("type")
    }


def _named_package(outline: Outline) -> Iterator[str]:
    for node in outline.nodes("package_clause", "package_declaration", "package_header"):
        yield from re.findall(r"\bpackage\s+([\w.]+)", outline.code_between(*node.byte_range))


def _nothing(*_: object) -> tuple[()]:
    return ()


class Language(NamedTuple):
    """How to read a language. `frameworks` lists names, with `=pattern` where imports differ.

    A line of `signals` has a signal, a pattern for the last words of a dotted name, and perhaps one
    for its arguments. The name ends in `(` for a call, `!` for a macro and `@` for an annotation.
    """

    name: str
    ecosystem: str
    suffixes: tuple[str, ...]
    syntax: Syntax
    test_name: str
    frameworks: str
    signals: str
    entry_point: bytes
    imports: Callable[[Outline], Iterable[Import]]
    # The tests that a class may hold, and all others.
    test_methods: Callable[[Outline, str], Iterable[Declaration]] = _nothing
    cases: Callable[[Outline, str], Iterable[Case]] = _nothing
    # Which classes the runner collects.
    collected: Callable[[Outline], Mapping[Declaration, bool]] = _concrete_classes
    symbols: Callable[[Outline], Iterable[Symbol]] = declared_symbols
    packages: Callable[[Outline], Iterable[str]] = _named_package
    submodules: Callable[[Outline], Iterable[Submodule]] = _nothing
    test_macros: Callable[[Outline], Iterable[tuple[str, bytes | None]]] = _nothing
    inline_tests: Callable[[Outline], Iterable[Span]] = _nothing
    docstrings: Callable[[Outline], Iterable[Span]] = _nothing
    doc_tests: Callable[[Outline], Iterable[bool]] = _nothing
    # Code that makes a file worth reading as a test, wherever it lies.
    test_hint: bytes = b""
    # Whether `name { … }` is a call.
    trailing_blocks: bool = False


def case_of(function: Declaration, is_method: bool = False) -> Case:
    start, end = function.span
    scope = function.parent.name_start if function.parent else 0
    after_name = function.name_start + len(function.name.encode())
    suite = function.parent.name if is_method and function.parent else ""
    return Case(function.name, start, end, function.name_start, after_name, scope, suite)


def declared_tests(
    language: Language, outline: Outline, path: str
) -> tuple[list[Case], list[Suite]]:
    """A file's tests, and the classes that may hold or inherit some."""
    cases: list[Case] = []
    held: dict[Declaration | None, list[str]] = {}
    for function in language.test_methods(outline, path):
        cases.append(case_of(function, is_in_class(function)))
        held.setdefault(function.parent, []).append(function.name)
    suites = []
    for owner, is_run in language.collected(outline).items():
        bases = tuple(base.rpartition(".")[2] for base in owner.bases)
        suites.append(Suite(owner.name, bases, is_run, tuple(held.get(owner, ()))))
    return [*cases, *language.cases(outline, path)], suites


def innermost(cases: Iterable[Case]) -> list[Case]:
    """In a nesting style, a block that holds tests is not one itself."""
    ordered = sorted(cases, key=lambda case: (case.start, -case.end))
    starts = [*(case.start for case in ordered[1:]), float("inf")]
    return [case for case, after in zip(ordered, starts, strict=False) if after >= case.end]


def is_in_class(function: Declaration) -> bool:
    return function.parent is not None and function.parent.kind == "type"


def dotted_import(path: str, alias: str, start: int) -> Import:
    module, _, name = re.sub(r"[\s`]", "", path).rpartition(".")
    return Import(module, name, "" if name == "*" else alias or name, start=start)


def title(source: str) -> str:
    """The first string in a test's heading."""
    quoted = re.search(r"""(["'`])(.{1,200}?)\1""", source[:400])
    return quoted[2] if quoted else "(computed title)"
