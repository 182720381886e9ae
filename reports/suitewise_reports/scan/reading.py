"""Turns the bytes of one source file into facts."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache

import tree_sitter

from suitewise.source import Source, Span
from suitewise.syntax.parsing import parse_with
from suitewise_reports.scan.facts import (
    Case,
    Helper,
    Import,
    Role,
    Signal,
    Site,
    SourceFile,
    Test,
    Usage,
)
from suitewise_reports.scan.languages import BY_SUFFIX
from suitewise_reports.scan.languages.table import declared_tests
from suitewise_reports.scan.names import Name, read_names, signals
from suitewise_reports.scan.outline import Outline
from suitewise_reports.scan.sites import described, drop_controlled

_CODE_LINE = re.compile(rb"\S[^\n]*+")
_GO_LOCALS = re.compile(rb"(?<!\w)(\w++)(?:, *+(\w++))? *+:=")
_SHORTEST_DUPLICATE = 80
# Functions nest, so without bounds the work on each one's contents would be quadratic.
_MOST_NAMES = 2000
_LONGEST_DUPLICATE = 20_000


def read_source(path: str, source: Source, role: Role) -> SourceFile:
    """Raises `Unreadable`."""
    return _Reading(path, source, role).file


@cache
def _grammar(suffix: str) -> tree_sitter.Language:
    return tree_sitter.Language(BY_SUFFIX[suffix].syntax.load())


class _Reading:
    """Gathers the facts of one file from its outline."""

    def __init__(self, path: str, source: Source, role: Role) -> None:
        self._suffix = os.path.splitext(path)[1]
        self._source = source
        self._language = language = BY_SUFFIX[self._suffix]
        tree = parse_with(_grammar(self._suffix), source.data)
        self._outline = outline = Outline(source.data, tree.root_node, language.syntax)
        self.file = file = SourceFile(path, language.name, language.ecosystem, role)
        whole = [Span(0, len(source.data))]
        self._test_spans = _merged(whole if role is Role.TEST else language.inline_tests(outline))
        self._test_names: list[Name] = []
        self._assertions: list[int] = []
        self._skips: list[int] = []

        file.problem = self._problem()
        file.packages = tuple(language.packages(outline))
        file.symbols = list(language.symbols(outline))
        file.submodules = list(language.submodules(outline))
        imports = list(language.imports(outline))
        cases, file.suites = (
            declared_tests(language, outline, path) if self._test_spans else ([], [])
        )
        self._measure()
        for node in outline.nodes(*language.syntax.imports):
            outline.blank(*node.byte_range)
        self._read_names(imports)
        if self._test_spans:
            self._read_tests(cases)
            self._read_frameworks(imports)

    def _problem(self) -> str | None:
        node = self._outline.root
        if not node.has_error:
            return None
        while not node.is_error and (
            inner := next((c for c in node.children if c.has_error), None)
        ):
            node = inner
        return f"partly read: the grammar cannot parse line {self._source.line_of(node.start_byte)}"

    def _part(self, offset: int) -> Usage:
        index = bisect_right(self._test_spans, offset, key=lambda span: span.start)
        in_test = index > 0 and offset < self._test_spans[index - 1].end
        return self.file.test if in_test else self.file.main

    def _measure(self) -> None:
        file, outline, line_of = self.file, self._outline, self._source.line_of
        if file.role is Role.MAIN:
            file.doc_tests = sum(1 for _ in self._language.doc_tests(outline))
        for span in self._language.docstrings(outline):
            outline.blank(*span)
        starts = [line.start() for line in _CODE_LINE.finditer(outline.code)]
        file.test_loc = sum(
            bisect_left(starts, end) - bisect_left(starts, start) for start, end in self._test_spans
        )
        file.main_loc = len(starts) - file.test_loc
        functions = outline.declared("function")
        has_arrows = file.ecosystem == "js" and re.search(rb"=>|\bfunction\b", outline.code)
        file.has_logic = bool(functions or has_arrows)
        outermost = (d for d in outline.declarations if d.name and not d.parent)
        largest = max(outermost, key=lambda d: d.node.end_byte - d.node.start_byte, default=None)
        file.main_line = line_of(largest.name_start if largest else starts[0] if starts else 0)
        entry = re.search(self._language.entry_point, outline.code)
        if entry and self._part(entry.start()) is file.main:
            file.entry_line = line_of(entry.start())

    def _read_names(self, imports: list[Import]) -> None:
        file, outline = self.file, self._outline
        for entry in imports:
            self._part(entry.start).imports.append(entry)
        imported = {entry.local: _spelled_out(entry) for entry in imports if entry.local}
        for name in read_names(outline, self._language.trailing_blocks):
            part = self._part(name.start)
            part.names.add(name.text)
            if part is file.test:
                self._test_names.append(name)
            elif not name.ending:
                continue
            if found := signals(outline, self._suffix, name, imported):
                for signal, detail in described(outline, name, found):
                    site = Site(file.path, self._source.line_of(name.start), detail)
                    part.sites.setdefault(signal, []).append(site)
                if Signal.ASSERTION in found:
                    self._assertions.append(name.start)
                if Signal.SKIP in found:
                    self._skips.append(name.start)
        drop_controlled(file.test)
        if file.ecosystem == "go":
            self._drop_go_locals()
        file.launch_words = self._launch_words(outline.strings)

    def _launch_words(self, strings: list[Span]) -> frozenset[str]:
        if not self.file.test.at(Signal.LAUNCH):
            return frozenset()
        return frozenset(re.findall(r"[\w.-]+", " ".join(map(self._source.slice, strings))))

    def _drop_go_locals(self) -> None:
        """`config := …` hides the package's own `config`; what is called on it stays a member."""
        local = {w.decode() for pair in _GO_LOCALS.findall(self._outline.code) for w in pair if w}
        for part in (self.file.main, self.file.test):
            packages = {entry.local for entry in part.imports}
            hidden = {name for name in part.names if name.partition(".")[0] in local - packages}
            part.names -= hidden
            part.names |= {name[name.index(".") :] for name in hidden if "." in name}

    def _read_tests(self, cases: list[Case]) -> None:
        file = self.file
        bodies: set[tuple[int, int]] = set()
        for case in sorted(cases, key=lambda case: case.start):
            site = Site(file.path, self._source.line_of(case.name_start), case.name)
            asserts, calls = self._contents(case.start, case.end)
            skipped = _any_within(self._skips, case.start, case.end)
            file.tests.append(Test(site, asserts, skipped, calls, case.suite))
            file.test_count += not case.suite
            data = self._source.data
            body = data[case.start : case.name_start] + data[case.body_start : case.end]
            words = body.split() if len(body) <= _LONGEST_DUPLICATE else []
            if sum(map(len, words)) >= _SHORTEST_DUPLICATE:
                if (key := (case.scope, hash(tuple(words)))) in bodies:
                    file.duplicates.append(site)
                bodies.add(key)
        strings = self._outline.strings
        for declaration in self._outline.declarations:
            if declaration.kind in ("function", "value") and declaration.name:
                asserts, calls = self._contents(*declaration.span)
                first, last = (bisect_left(strings, (edge, 0)) for edge in declaration.span)
                said = self._launch_words(strings[first : min(last, first + _MOST_NAMES)])
                file.helpers.append(Helper(declaration.name, asserts, calls, said))

    def _contents(self, start: int, end: int) -> tuple[bool, frozenset[str]]:
        names = self._test_names
        first, last = (bisect_left(names, edge, key=lambda n: n.start) for edge in (start, end))
        calls = frozenset(name.last_word for name in names[first : min(last, first + _MOST_NAMES)])
        return _any_within(self._assertions, start, end), calls

    def _read_frameworks(self, imports: list[Import]) -> None:
        seen = {_spelled_out(entry) for entry in imports}
        # Annotations, macros and base classes are often written out in full, with no import.
        if self.file.ecosystem not in ("js", "python", "go"):
            seen |= {n.dotted for n in self._test_names if n.ending == "@" or "." in n.dotted}
        for framework, pattern in self._language.frameworks.items():
            if any(map(re.compile(pattern).match, seen)):
                self.file.frameworks.add(framework)


def _spelled_out(entry: Import) -> str:
    parts = (entry.module.replace("::", "."), "" if entry.name == "default" else entry.name)
    return ".".join(filter(None, parts))


def _any_within(offsets: list[int], start: int, end: int) -> bool:
    return bisect_left(offsets, start) < bisect_left(offsets, end)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged
