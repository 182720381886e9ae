"""The packages of a repository, from their build files."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from suitewise.files.json_files import parse_table, table
from suitewise.files.manifests import dependencies, scripts

_ECOSYSTEMS = {
    "package.json": "js",
    **dict.fromkeys(("pyproject.toml", "setup.py", "setup.cfg"), "python"),
    "go.mod": "go",
    "Cargo.toml": "rust",
    **dict.fromkeys(("pom.xml", "build.gradle", "build.gradle.kts", "build.sbt"), "java"),
}


@dataclass(eq=False)
class Package:
    """What a build file declares.

    `name` is what imports call it. `programs` maps each command to its file or module.
    """

    manifest: str
    ecosystem: str
    text: str
    name: str = ""
    programs: Mapping[str, str] = field(default_factory=dict)
    scripts: Mapping[str, str] = field(default_factory=dict)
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
        data = parse_table(text)
        package.name, program = str(data.get("name", "")), data.get("bin")
        programs = {package.name: program} if isinstance(program, str) else table(data, "bin")
        package.programs = _strings(programs)
        package.scripts = scripts(data)
        package.dependencies = frozenset(dependencies(data, ("dependencies", "devDependencies")))
    elif name == "pyproject.toml":
        data = _parse_toml(text)
        programs = table(data, "project", "scripts") | table(data, "tool", "poetry", "scripts")
        package.programs = _strings(programs)
    elif name == "Cargo.toml":
        data = _parse_toml(text)
        library = table(data, "lib")
        crate = str(library.get("name") or table(data, "package").get("name", ""))
        listed = data.get("bin")
        bins = (
            [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        )
        package.programs = _strings({str(each.get("name")): each.get("path") for each in bins})
        package.name = crate.replace("-", "_")
        package.has_doctests = library.get("doctest") is not False
    elif name == "go.mod" and (module := re.search(r'(?m)^module[ \t]+"?([^\s"]+)', text)):
        package.name = module[1]
    return package


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}


def _strings(entries: Mapping[str, Any]) -> dict[str, str]:
    return {key: value for key, value in entries.items() if isinstance(value, str)}
