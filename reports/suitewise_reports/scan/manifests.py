"""The packages of a repository, from their build files."""

import json
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

_ECOSYSTEMS = {
    "package.json": "js",
    **dict.fromkeys(("pyproject.toml", "setup.py", "setup.cfg"), "python"),
    "go.mod": "go",
    "Cargo.toml": "rust",
    **dict.fromkeys(("pom.xml", "build.gradle", "build.gradle.kts", "build.sbt"), "java"),
}


class Package(NamedTuple):
    """`name` is what imports call it. `programs` maps each command to its file or module."""

    manifest: str
    ecosystem: str
    text: str
    name: str = ""
    programs: Mapping[str, str] = {}
    scripts: Mapping[str, str] = {}
    dependencies: frozenset[str] = frozenset()
    has_doctests: bool = True

    @property
    def folder(self) -> str:
        return self.manifest.rpartition("/")[0]


def is_manifest(path: str) -> bool:
    return os.path.basename(path) in _ECOSYSTEMS or path.endswith(".csproj")


def read_package(path: str, text: str) -> Package:
    """A manifest that does not parse still marks its folder as a package."""
    name = os.path.basename(path)
    package = Package(path, _ECOSYSTEMS.get(name, "csharp"), text)
    if name == "package.json":
        data = _parsed(json.loads, text)
        own_name, program = str(data.get("name", "")), data.get("bin")
        programs = {own_name: program} if isinstance(program, str) else _table(data, "bin")
        return package._replace(
            name=own_name,
            programs=_strings(programs),
            scripts=_strings(_table(data, "scripts")),
            dependencies=frozenset(_table(data, "dependencies") | _table(data, "devDependencies")),
        )
    if name == "pyproject.toml":
        data = _parsed(tomllib.loads, text)
        programs = _table(data, "project", "scripts") | _table(data, "tool", "poetry", "scripts")
        return package._replace(programs=_strings(programs))
    if name == "Cargo.toml":
        data = _parsed(tomllib.loads, text)
        library = _table(data, "lib")
        crate = str(library.get("name") or _table(data, "package").get("name", ""))
        return package._replace(
            name=crate.replace("-", "_"), has_doctests=library.get("doctest") is not False
        )
    if name == "go.mod" and (module := re.search(r'(?m)^module[ \t]+"?([^\s"]+)', text)):
        return package._replace(name=module[1])
    return package


def _parsed(parse: Callable[[str], Any], text: str) -> dict[str, Any]:
    try:
        return _table(parse(text))
    except (ValueError, RecursionError):
        return {}


def _table(data: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _strings(table: Mapping[str, Any]) -> dict[str, str]:
    return {key: value for key, value in table.items() if isinstance(value, str)}
