"""What the scan keeps of a source file. Paths are relative to the root, with forward slashes."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from suitewise_reports.scan.manifests import Package


class Role(Enum):
    MAIN = auto()
    TEST = auto()
    # Examples, documentation, build scripts and generated code: neither product nor test.
    AUXILIARY = auto()


# HANDOVER gives Go's `t` to other code, which may fail the test with it. FRAMEWORK and LOADER run
# code that they do not name: a whole application, or a module by a computed name.
Signal = Enum(
    "Signal",
    """ASSERTION HANDOVER ERROR_CASE SNAPSHOT NO_ASSERTION CANNOT_FAIL MOCK MOCK_SERVER CONTAINER
    PROPERTY FUZZ SKIP CONDITIONAL_SKIP FLAKY TIER SLEEP CLOCK FAKE_CLOCK RANDOM SEED NETWORK
    SHARED_STATE LAUNCH PERSISTENCE ROUTE FRAMEWORK LOADER""",
)


class Site(NamedTuple):
    """`detail` is a skip's reason, a remote host, or a test's name."""

    path: str
    line: int
    detail: str = ""


class Import(NamedTuple):
    """`name` is empty for a whole module and `*` for all its names.

    `local` is what this file calls it, and `exported` what other files can.
    """

    module: str
    name: str = ""
    local: str = ""
    exported: str = ""
    start: int = 0


class Symbol(NamedTuple):
    """`owner` is the type that holds a member. An extension's name starts with a dot."""

    name: str
    owner: str = ""


class Submodule(NamedTuple):
    """Rust's `mod name;`, with its `#[path]` if it has one."""

    name: str
    path: str
    is_test: bool


class Case(NamedTuple):
    """A declared test. Tests with the same `scope` share their set-up."""

    name: str
    start: int
    end: int
    name_start: int
    body_start: int
    scope: int = 0
    # The class of a method, which is counted with that class.
    suite: str = ""
    is_off: bool = False


class Known(NamedTuple):
    """What the engine knows of a file. Each of the `sites` is an offset, a signal and a detail."""

    cases: list[Case]
    sites: list[tuple[int, Signal, str]]


class Suite(NamedTuple):
    """A class that may hold or inherit tests. Only a `collected` one is run."""

    name: str
    bases: tuple[str, ...]
    collected: bool
    methods: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Unit:
    """Code that runs as one: a declaration, a test (which has a `line`), or a file's top level.

    What it holds leaves out its `parts`. `words` are the words of its `names`.
    """

    name: str = ""
    needs_a_call: bool = False
    is_off: bool = False
    line: int = 0
    lines: int = 0
    parts: list["Unit"] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    strings: list[str] = field(default_factory=list)
    # Imports that bind no name, and so count only where they stand.
    loads: list[Import] = field(default_factory=list)
    sites: list[tuple[Signal, Site]] = field(default_factory=list)

    def walk(self) -> list["Unit"]:
        found = [self]
        for unit in found:
            found += unit.parts
        return found


class Test(NamedTuple):
    """`suite` is the class that it is counted with."""

    site: Site
    unit: Unit
    skipped: bool
    suite: str


@dataclass
class Usage:
    """What the main part or the test part of a file refers to."""

    imports: list[Import] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    sites: dict[Signal, list[Site]] = field(default_factory=dict)
    root: Unit = field(default_factory=Unit)

    def at(self, signal: Signal) -> list[Site]:
        return self.sites.get(signal, [])


@dataclass(eq=False)
class SourceFile:
    """What the scan learned of one file, in any language."""

    path: str
    language: str
    ecosystem: str
    role: Role
    # The nearest build file of its ecosystem.
    package: Package | None = None
    main_loc: int = 0
    test_loc: int = 0
    main: Usage = field(default_factory=Usage)
    test: Usage = field(default_factory=Usage)
    # The one that it declares first, then those whose names it sees without an import.
    namespaces: tuple[str, ...] = ()
    symbols: list[Symbol] = field(default_factory=list)
    submodules: list[Submodule] = field(default_factory=list)
    has_logic: bool = False
    main_line: int = 1
    entry_line: int | None = None
    tests: list[Test] = field(default_factory=list)
    suites: list[Suite] = field(default_factory=list)
    # How many tests the runner lists for this file, inherited ones included.
    test_count: int = 0
    run_classes: set[str] = field(default_factory=set)
    # Whether each runs.
    doc_tests: list[bool] = field(default_factory=list)
    # With the names that are imported from each. An empty one is a use that needs no name.
    frameworks: dict[str, set[str]] = field(default_factory=dict)
    duplicates: list[Site] = field(default_factory=list)
    # The names in each class's list of bases.
    bases: dict[str, frozenset[str]] = field(default_factory=dict)
    # Nothing names this file, but it runs once all the words of one of these are said.
    joins: list[frozenset[str]] = field(default_factory=list)
    # Rust's macros that make tests, each with what follows a name in its list, if it takes one.
    test_macros: dict[str, bytes | None] = field(default_factory=dict)
    build_tag: Site | None = None
    layer: str = "unit"
    # Why these facts are only partial.
    problem: str | None = None

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def site(self) -> Site:
        """Its largest declaration."""
        return Site(self.path, self.main_line)
