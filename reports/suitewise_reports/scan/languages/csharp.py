"""C#: xUnit, NUnit and MSTest."""

import re
from collections.abc import Iterator

import tree_sitter_c_sharp

from suitewise_reports.scan.facts import Import, Symbol
from suitewise_reports.scan.languages.table import (
    Language,
    declared_symbols,
    dotted_import,
    is_in_class,
)
from suitewise_reports.scan.outline import Declaration, Outline, Syntax

_TEST_MARK = re.compile(r"\w*(Fact|Theory)|Test|TestCase(Source)?|(Data)?TestMethod|Property")
_USING = re.compile(r"(global\s+)?using\s+(?:static\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([\w.]+)")
_EXTENSION = re.compile(rb"\b(\w++)(?:<[^()]{0,80}>)?\(\s*+(?:\[[^\]]*+\]\s*+)*this\s++\w")
_TYPES = ("class", "struct", "record", "interface", "enum", "delegate")
_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")


def _imports(outline: Outline) -> Iterator[Import]:
    """A global using is marked as exported, since the project's other files get it too."""
    for node in outline.nodes("using_directive"):
        if found := _USING.match(outline.code_between(*node.byte_range)):
            path = found[3] if found[2] else f"{found[3]}.*"
            using = dotted_import(path, found[2] or "", node.start_byte)
            yield using._replace(exported="*" if found[1] else "")


def _packages(outline: Outline) -> list[str]:
    """Code sees the names of every namespace around its own."""
    nodes = outline.nodes(*_NAMESPACES)
    nested = [node for node in nodes[:10] if node.end_byte <= nodes[0].end_byte]
    parts = ".".join(outline.field(node, "name") for node in nested).split(".")[:20]
    return [".".join(parts[:count]) for count in range(len(parts), -1, -1)]


def _test_methods(outline: Outline, path: str) -> list[Declaration]:
    return [
        method
        for method in outline.declared("function")
        if is_in_class(method) and any(_TEST_MARK.fullmatch(mark.name) for mark in method.marks)
    ]


def _symbols(outline: Outline) -> Iterator[Symbol]:
    for symbol in declared_symbols(outline):
        yield symbol
        if symbol.name.endswith("Attribute") and not symbol.owner:
            yield Symbol(symbol.name.removesuffix("Attribute"))
    for member in _EXTENSION.finditer(outline.code):
        yield Symbol(f".{member[1].decode()}")
    # The grammar does not know C# 14's `extension` blocks, so any name in such a file may be one.
    if re.search(rb"\bextension\s*+[(<]", outline.code):
        yield from (Symbol(f".{declaration.name}") for declaration in outline.declarations)


_SIGNALS = r"""
ASSERTION    \w*Assert\.(?!Ignore|Inconclusive|Skip|Pass|Multiple)\w+\(|Should\w*\(|Should\.\w+\(
ASSERTION    Verify\w*\(|(DidNot)?Received?\(|^Expect\(|ExpectedException@
ERROR_CASE   Throws?(Async|Any\w*|Exactly\w*|Exception\w*)?\(|ExpectedException@
SNAPSHOT     ^Verify\(|(Verifier|Approvals)\.Verify\w*\(|MatchSnapshot\(
MOCK         Mock\(|Mock\.Of\(|Substitute\.For\w*\(|A\.Fake\(
MOCK_SERVER  WireMockServer\.Start\w*\(|MockHttpMessageHandler\(
CONTAINER    (Container|PostgreSql|MsSql|MySql|Redis|MongoDb)Builder\(
PROPERTY     ^Property@|Prop\.ForAll\(
FUZZ         Fuzzer\.(\w+\.)?Run\(
SKIP         (Ignore|Explicit)@|Assert\.(Ignore|Inconclusive|Skip)\(
SKIP         \w*(Fact|Theory|TestCase)@  \b(Skip|Ignore)\s*=
CONDITIONAL_SKIP Skip\.If\w*\(|Assume\.That\(|Assert\.Skip(When|Unless)\(
FLAKY        (Retry|Flaky)\w*@
TIER         (Trait|(Test)?Category)@
SLEEP        Thread\.Sleep\(|Task\.Delay\(|WaitForTimeoutAsync\(
CLOCK        DateTime(Offset)?\.(Now|UtcNow|Today)(\..*)?
RANDOM       Guid\.NewGuid\(|Random\.Shared\..*|Faker\(
RANDOM       Random\(  ^\s*$
NETWORK      _?http[cC]lient\.\w+Async\(
FRAMEWORK    (WebApplicationFactory|TestServer)\(?
LOADER       Get(Exported)?Types\(|\w+FromAssembl\w+\(
SHARED_STATE Environment\.SetEnvironmentVariable\(|SetCurrentDirectory\(
LAUNCH       Process\.Start\(|ProcessStartInfo\(
PERSISTENCE  SaveChanges(Async)?\(|File\.(Write|Append|Create)\w*\(|ExecuteNonQuery\w*\(
"""
CSHARP = Language(
    name="C#",
    ecosystem="csharp",
    suffixes=(".cs",),
    syntax=Syntax(
        load=tree_sitter_c_sharp.language,
        strings=(
            *("string_literal", "verbatim_string_literal", "raw_string_literal"),
            *("interpolated_string_expression", "character_literal"),
        ),
        declarations={
            "function": "method_declaration constructor_declaration",
            "value": "property_declaration",
            "type": " ".join(f"{kind}_declaration" for kind in _TYPES),
        },
        imports=("using_directive",),
        marks=("attribute",),
        others=_NAMESPACES,
        bases=("base_list",),
    ),
    test_name=r".*Tests?",
    frameworks=r"""xunit=Xunit\b|Fact@ nunit=NUnit\b|Test(Case|Fixture)?@
        mstest=Microsoft\.VisualStudio\.TestTools\b|TestMethod@ moq=Moq\b
        nsubstitute=NSubstitute\b fluentassertions=FluentAssertions\b
        shouldly=Shouldly\b fscheck=FsCheck\b playwright=Microsoft\.Playwright\b
        selenium=OpenQA\.Selenium\b""",
    signals=_SIGNALS,
    entry_point=rb"\bstatic\s++(?:async\s++)?[\w<>]++\s++Main\s*+\(|\.CreateBuilder\(args\)",
    test_hint=rb"(?m)^[ \t]*+\[(?:Fact|Theory|Test|TestCase|TestMethod)[\](,]",
    imports=_imports,
    test_methods=_test_methods,
    symbols=_symbols,
    packages=_packages,
)
