"""Turns the bytes of one source file into facts."""

import os
import re
from functools import cache

import tree_sitter

from suitewise.source import Source, Span
from suitewise.syntax.parsing import parse_with
from suitewise_reports.scan.facts import (
    Case,
    Import,
    Known,
    Role,
    Signal,
    Site,
    SourceFile,
    Test,
    Unit,
    Usage,
)
from suitewise_reports.scan.languages import BY_SUFFIX
from suitewise_reports.scan.languages.table import TestMacros, declared_tests
from suitewise_reports.scan.names import Name, read_names, signals
from suitewise_reports.scan.outline import Outline
from suitewise_reports.scan.sites import described, drop_controlled
from suitewise_reports.scan.units import Units, is_within, merged, switched_off

_Placed = tuple[int, Signal, Site]
_KNOWN = {Signal.ASSERTION, Signal.SKIP, Signal.CONDITIONAL_SKIP}
_CODE_LINE = re.compile(rb"\S[^\n]*+")
_WORDS = re.compile(r"[^.:]+")
_BUILD_TAG = re.compile(rb"(?m)^//go:build .*?(\w*(?:test|e2e|integration|slow)\w*)")
_GO_LOCALS = re.compile(rb"(?<!\w)(\w++)(?:, *+(\w++))? *+:=")
_SHORTEST_DUPLICATE = 80
_LONGEST_DUPLICATE = 20_000
_LONGEST_STRING = 200
# To export a name, or to unpack it from a module, is not to use it.
_LISTED_NAMES = re.compile(
    rb"(?:\bexport|\bmodule\.exports *+=) *+\{(?:(?!\bas\b)[\w\s,$])*+\}|\bconst *+\{[\w\s,$]*+\}"
)


@cache
def _grammar(suffix: str) -> tree_sitter.Language:
    return tree_sitter.Language(BY_SUFFIX[suffix].syntax.load())


class Reading:
    """Gathers the facts of one file from its outline, as `file`. Raises `Unreadable`.

    What is `known` replaces the table's guesses, and `macros` are those of other files.
    """

    def __init__(
        self, path: str, source: Source, role: Role, known: Known | None, macros: TestMacros
    ) -> None:
        self._suffix = os.path.splitext(path)[1]
        self._source = source
        self._language = language = BY_SUFFIX[self._suffix]
        tree = parse_with(_grammar(self._suffix), source.data)
        self._outline = outline = Outline(source.data, tree.root_node, language.syntax)
        self.file = file = SourceFile(path, language.name, language.ecosystem, role)
        file.test_macros = dict(language.test_macros(outline))
        outline.test_macros = {**macros, **file.test_macros}
        whole = [Span(0, len(source.data))]
        test_spans = merged(whole if role is Role.TEST else language.inline_tests(outline))
        self._test_spans = test_spans
        if tag := _BUILD_TAG.search(source.data[:2000]):
            file.build_tag = Site(path, source.line_of(tag.start()), tag[1].decode())
        file.problem = self._problem()
        file.namespaces = tuple(language.packages(outline))
        file.symbols = list(language.symbols(outline))
        file.submodules = list(language.submodules(outline))
        imports = list(language.imports(outline))
        cases, file.suites = declared_tests(language, outline, path) if test_spans else ([], [])
        file.bases = {d.name: frozenset(d.bases) for d in outline.declarations if d.bases}
        lines = self._measure()
        for node in outline.nodes(*language.syntax.imports):
            outline.blank(*node.byte_range)
        for listed in list(_LISTED_NAMES.finditer(outline.code)) * (file.ecosystem == "js"):
            outline.blank(*listed.span())
        names = list(read_names(outline, language.trailing_blocks))
        # Another runner's tests may drive Playwright too, and the model does not know those.
        known = known if known and (known.cases or not cases) else None
        sites = self._read_sites(names, imports, known)
        skips = [start for start, signal, _ in sites if signal is Signal.SKIP and not known]
        units = self._read_tests(known.cases if known else cases, skips)
        for start, signal, site in sites:
            units.at(start).sites.append((signal, site))
        for start in lines:
            units.at(start).lines += 1
        self._read_usage(units, names, imports)
        if self._test_spans:
            self._read_frameworks(names, imports)

    def _problem(self) -> str | None:
        node = self._outline.root
        if not node.has_error:
            return None
        while not node.is_error and (inner := [c for c in node.children if c.has_error]):
            node = inner[0]
        return f"partly read: the grammar cannot parse line {self._source.line_of(node.start_byte)}"

    def _part(self, offset: int) -> Usage:
        return self.file.test if is_within(self._test_spans, offset) else self.file.main

    def _measure(self) -> list[int]:
        """Returns where each line of code starts."""
        file, outline, line_of = self.file, self._outline, self._source.line_of
        if file.role is Role.MAIN:
            file.doc_tests = list(self._language.doc_tests(outline))
        for span in self._language.docstrings(outline):
            outline.blank(*span)
        starts = [line.start() for line in _CODE_LINE.finditer(outline.code)]
        file.test_loc = sum(is_within(self._test_spans, start) for start in starts)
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
        return starts

    def _read_sites(
        self, names: list[Name], imports: list[Import], known: Known | None
    ) -> list[_Placed]:
        file, outline, sites = self.file, self._outline, []
        imported = {entry.local: _spelled_out(entry) for entry in imports if entry.local}
        found, replaced = (list(known.sites), _KNOWN) if known else ([], set())
        for name in names:
            if name.ending or self._part(name.start) is file.test:
                guessed = signals(outline, self._suffix, name, imported) - replaced
                found += ((name.start, *each) for each in described(outline, name, guessed))
        for start, signal, detail in sorted(found, key=lambda each: each[0]):
            site = Site(file.path, self._source.line_of(start), detail)
            self._part(start).sites.setdefault(signal, []).append(site)
            sites.append((start, signal, site))
        drop_controlled(file.test)
        return sites

    def _read_usage(self, units: Units, names: list[Name], imports: list[Import]) -> None:
        file, outline = self.file, self._outline
        file.main.root, file.test.root = units.main, units.test
        for entry in imports:
            self._part(entry.start).imports.append(entry)
            if not (entry.local or entry.exported or entry.name):
                units.at(entry.start).loads.append(entry)
        # In Go, `config := …` hides the package's `config`; what is called on it stays a member.
        pairs = _GO_LOCALS.findall(outline.code) if file.ecosystem == "go" else ()
        hidden = {word.decode() for pair in pairs for word in pair} - {e.local for e in imports}
        for name in names:
            head, dot, rest = name.text.partition(".")
            if text := dot + rest if head in hidden else name.text:
                unit = units.at(name.start)
                unit.names.add(text)
                unit.words.update(_WORDS.findall(text))
                self._part(name.start).names.add(text)
        for span in (span for span in outline.strings if outline.code[span.start] == ord('"')):
            if span.end - span.start <= _LONGEST_STRING and is_within(self._test_spans, span.start):
                text = self._source.slice(span).lstrip("bfr$@").strip("\"'`")
                units.at(span.start).strings.append(text)
        # Go and Rust add methods to the types of other files, and Go runs each `init` of a package.
        package = [f"{file.folder}/"] * (file.ecosystem == "go")
        units.main.words.update(package)
        own = {d.name for d in outline.declared("type") if d.node.type != "impl_item"}
        file.joins = [
            frozenset((*s, *package)) for s in file.symbols if s.owner and s.owner not in own
        ]
        if package and any(d.name == "init" for d in outline.declarations):
            file.joins.append(frozenset(package))

    def _read_tests(self, cases: list[Case], skips: list[int]) -> Units:
        file, data = self.file, self._source.data
        off = switched_off(self._outline, cases, skips)
        units = {case: Unit(line=self._source.line_of(case.name_start)) for case in cases}
        bodies: set[tuple[int, int]] = set()
        for case in sorted(cases, key=lambda case: case.start):
            site = Site(file.path, units[case].line, case.name)
            file.tests.append(Test(site, units[case], is_within(off, case.name_start), case.suite))
            file.test_count += not case.suite
            body = data[case.start : case.name_start] + data[case.body_start : case.end]
            words = body.split() if len(body) <= _LONGEST_DUPLICATE else []
            if sum(map(len, words)) >= _SHORTEST_DUPLICATE:
                if (key := (case.scope, hash(tuple(words)))) in bodies:
                    file.duplicates.append(site)
                bodies.add(key)
        return Units(self._outline, units, off, self._test_spans)

    def _read_frameworks(self, names: list[Name], imports: list[Import]) -> None:
        seen = {(_spelled_out(entry), entry.local) for entry in imports}
        # Annotations, macros and base classes are often written out in full, with no import.
        if self.file.ecosystem not in ("js", "python", "go"):
            seen |= {(n.dotted, "") for n in names if n.ending == "@" or "." in n.dotted}
        for framework, _, pattern in (f.partition("=") for f in self._language.frameworks.split()):
            matches = re.compile(pattern or rf"{re.escape(framework)}\b").match
            if local := {local for written, local in seen if matches(written)}:
                self.file.frameworks[framework] = local


def _spelled_out(entry: Import) -> str:
    parts = (entry.module.replace("::", "."), "" if entry.name == "default" else entry.name)
    return ".".join(filter(None, parts))
