"""C#: xUnit, NUnit and MSTest."""

import re
from collections.abc import Iterator

import tree_sitter_c_sharp

from suitewise_reports.scan.facts import Import, Symbol
from suitewise_reports.scan.facts import Signal as S
from suitewise_reports.scan.languages.table import (
    Language,
    Row,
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


CSHARP = Language(
    name="C#",
    ecosystem="csharp",
    suffixes=(".cs",),
    syntax=Syntax(
        load=tree_sitter_c_sharp.language,
        comments=("comment", "documentation_comment"),
        strings=(
            *("string_literal", "verbatim_string_literal", "raw_string_literal"),
            *("interpolated_string_expression", "character_literal"),
        ),
        declarations={
            "method_declaration": "function",
            "constructor_declaration": "function",
            "property_declaration": "value",
            **{f"{kind}_declaration": "type" for kind in _TYPES},
        },
        imports=("using_directive",),
        marks=("attribute",),
        others=_NAMESPACES,
        bases=("base_list",),
    ),
    test_name=r".*Tests?",
    frameworks={
        "xunit": r"Xunit\b|Fact@",
        "nunit": r"NUnit\b|Test(Case|Fixture)?@",
        "mstest": r"Microsoft\.VisualStudio\.TestTools\b|TestMethod@",
        "moq": r"Moq\b",
        "nsubstitute": r"NSubstitute\b",
        "fluentassertions": r"FluentAssertions\b",
        "shouldly": r"Shouldly\b",
        "fscheck": r"FsCheck\b",
        "playwright": r"Microsoft\.Playwright\b",
        "selenium": r"OpenQA\.Selenium\b",
    },
    signals=(
        Row(S.ASSERTION, r"\w*Assert\.(?!Ignore|Inconclusive|Skip|Pass|Multiple)\w+\(|Should\w*\("),
        Row(S.ASSERTION, r"Should\.\w+\(|Verify\w*\(|(DidNot)?Received?\(|^Expect\("),
        Row(S.ASSERTION, r"ExpectedException@"),
        Row(S.ERROR_CASE, r"Throws?(Async|Any\w*|Exactly\w*|Exception\w*)?\(|ExpectedException@"),
        Row(S.SNAPSHOT, r"^Verify\(|(Verifier|Approvals)\.Verify\w*\(|MatchSnapshot\("),
        Row(S.MOCK, r"Mock\(|Mock\.Of\(|Substitute\.For\w*\(|A\.Fake\("),
        Row(S.MOCK_SERVER, r"WireMockServer\.Start\w*\(|MockHttpMessageHandler\("),
        Row(S.CONTAINER, r"(Container|PostgreSql|MsSql|MySql|Redis|MongoDb)Builder\("),
        Row(S.PROPERTY, r"^Property@|Prop\.ForAll\("),
        Row(S.FUZZ, r"Fuzzer\.(\w+\.)?Run\("),
        Row(S.SKIP, r"(Ignore|Explicit)@|Assert\.(Ignore|Inconclusive|Skip)\("),
        Row(S.SKIP, r"\w*(Fact|Theory|TestCase)@", r"\b(Skip|Ignore)\s*="),
        Row(S.CONDITIONAL_SKIP, r"Skip\.If\w*\(|Assume\.That\(|Assert\.Skip(When|Unless)\("),
        Row(S.FLAKY, r"(Retry|Flaky)\w*@"),
        Row(S.TIER, r"(Trait|(Test)?Category)@"),
        Row(S.SLEEP, r"Thread\.Sleep\(|Task\.Delay\(|WaitForTimeoutAsync\("),
        Row(S.CLOCK, r"DateTime(Offset)?\.(Now|UtcNow|Today)(\..*)?"),
        Row(S.RANDOM, r"Random\(", r"^\s*$"),
        Row(S.RANDOM, r"Guid\.NewGuid\(|Random\.Shared\..*|Faker\("),
        Row(S.NETWORK, r"_?http[cC]lient\.\w+Async\("),
        Row(S.FRAMEWORK, r"(WebApplicationFactory|TestServer)\(?"),
        Row(S.LOADER, r"Get(Exported)?Types\(|\w+FromAssembl\w+\("),
        Row(S.SHARED_STATE, r"Environment\.SetEnvironmentVariable\(|SetCurrentDirectory\("),
        Row(S.LAUNCH, r"Process\.Start\(|ProcessStartInfo\("),
        Row(S.PERSISTENCE, r"SaveChanges(Async)?\("),
        Row(S.PERSISTENCE, r"File\.(Write|Append|Create)\w*\(|ExecuteNonQuery\w*\("),
    ),
    entry_point=rb"\bstatic\s++(?:async\s++)?[\w<>]++\s++Main\s*+\(|\.CreateBuilder\(args\)",
    test_hint=rb"(?m)^[ \t]*+\[(?:Fact|Theory|Test|TestCase|TestMethod)[\](,]",
    imports=_imports,
    test_methods=_test_methods,
    symbols=_symbols,
    packages=_packages,
)
