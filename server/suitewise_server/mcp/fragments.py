"""Makes a fragment of code into a file that the engine can read, on the same lines."""

import re
from typing import NamedTuple

from suitewise import wordlists
from suitewise.source import Source
from suitewise.syntax.modules import required
from suitewise.syntax.nodes import This
from suitewise.syntax.scopes import Binding, Import
from suitewise.syntax.script import Script

_PLAYWRIGHT = "'@playwright/test'"
_EXPORTS = (
    *("test", "expect", "defineConfig", "devices", "chromium", "firefox", "webkit"),
    *("Page", "Locator", "Frame", "FrameLocator", "Browser", "BrowserContext"),
    *("APIRequestContext", "ElementHandle", "Route", "TestInfo"),
)
_FIXTURES = {
    "page": "Page",
    "context": "BrowserContext",
    "browser": "Browser",
    "request": "APIRequestContext",
}

# Up to the end of a line, where an insertion moves no code.
_LEADING_IMPORTS = re.compile(r"""(?:\s*+import\b[^;'"]*+['"][^'"\n]*+['"];?)+(?=[ \t]*\r?\n)""")
_MEMBERS = ";class Snippet { page: Page; ", "\n}"
_METHOD_BODY = ";class Snippet { page: Page; async snippet() { ", "\n} }"


class Completed(NamedTuple):
    """A fragment made into a file. The fragment begins `shift` columns into the first line."""

    text: str
    shift: int = 0


def completed(code: str, path: str, stand_in: bool) -> Completed:
    """Supplies what is missing: the class around a method, imports, Playwright's fixtures.

    No test is made up, so a few statements cannot be a test that asserts nothing. With `stand_in`,
    Playwright's own `test` and `expect` replace those that are imported from elsewhere.
    """
    script = _parsed(code, path)
    test_names = _imported_test_names(script)
    others = wordlists.OTHER_TOOLS, wordlists.ASSERTION_PACKAGES
    if any(imported.specifier in each for imported in test_names.values() for each in others):
        return Completed(code)
    imports = []
    if stand_in:
        code = _without_names(script, list(test_names))
        imports = [f"{imported.name} as {binding.name}" for binding, imported in test_names.items()]
    (text, shift), script = _enclosed(code, path, script)
    scope, used = script.contents.scope, script.contents.globals
    imports += [name for name in _EXPORTS if not scope.find(name) and not scope.find_type(name)]
    supplied = f"import {{ {', '.join(dict.fromkeys(imports))} }} from {_PLAYWRIGHT}; " + "".join(
        f"declare const {name}: {kind}; " for name, kind in _FIXTURES.items() if name in used
    )
    # Imports are hoisted, so they can follow the code, unless a bracket left open swallows them.
    if script.errors:
        return Completed(supplied + text, len(supplied) + shift)
    return Completed(f"{text}\n;{supplied}", shift)


def error_count(code: str, path: str) -> int:
    return len(_enclosed(code, path, _parsed(code, path))[1].errors)


def _enclosed(code: str, path: str, bare: Script) -> tuple[Completed, Script]:
    """With what has to stand around it for it to parse, and for `this` to mean something."""
    if bare.errors:
        opening, closing = _MEMBERS
    elif any(isinstance(node, This) and node.holder is None for node in bare.root.walk()):
        opening, closing = _METHOD_BODY
    else:
        return Completed(code), bare
    imports = _LEADING_IMPORTS.match(code)
    start = imports.end() if imports else 0
    text = code[:start] + opening + code[start:] + closing
    enclosed = _parsed(text, path)
    if enclosed.errors and _error_bytes(enclosed) >= _error_bytes(bare):
        return Completed(code), bare
    return Completed(text, 0 if imports else len(opening)), enclosed


def _error_bytes(script: Script) -> int:
    return sum(error.end - error.start + 1 for error in script.errors)


def _imported_test_names(script: Script) -> dict[Binding, Import]:
    """The names under which a `test` or an `expect` is imported."""
    found = {}
    for binding in script.contents.scope.names.values():
        imported = binding.imported
        if (specifier := required(binding.value)) and len(binding.path) == 1:
            imported = Import(specifier, str(binding.path[0]))
        if imported and imported.name == "default":
            imported = imported._replace(name=binding.name)
        if imported and imported.name in ("test", "expect"):
            found[binding] = imported
    return found


def _without_names(script: Script, bindings: list[Binding]) -> str:
    """Renames each where it is declared, to a name that is as long and that nothing uses."""
    data = script.source.data
    for binding in sorted(bindings, key=lambda binding: -binding.node.start):
        data = data[: binding.node.start] + b"$" * len(binding.name) + data[binding.node.end :]
    return data.decode()


def _parsed(code: str, path: str) -> Script:
    return Script(path, Source(code.encode()))
