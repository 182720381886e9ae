"""The product's entry points, and the tests that start them as programs."""

import re
from typing import NamedTuple

from suitewise import wordlists
from suitewise_reports.scan.facts import Signal, Site, SourceFile
from suitewise_reports.scan.manifests import Package
from suitewise_reports.scan.path_roles import below, joined
from suitewise_reports.scan.reach import Reach

_COMMON_NAME = re.compile(r"(main|index|__main__|Program)\.\w+")


class Program(NamedTuple):
    """`words` are those by which a command line can name it."""

    file: SourceFile
    site: Site
    words: frozenset[str]

    def is_started_by(self, test: SourceFile, said: set[str]) -> bool:
        is_default_binary = self.file.path.endswith("src/main.rs") and test.ecosystem == "rust"
        if is_default_binary and test.package is self.file.package:
            return any(word.startswith(("CARGO_BIN_EXE_", "cargo_bin")) for word in said)
        return not said.isdisjoint(self.words)


def launch_words(test: Reach) -> set[str]:
    """The words in the strings of the files through which a test starts a program."""
    launchers = {site.path for site in test.sites(Signal.LAUNCH)}
    units = [unit for file, units in test.units.items() if file.path in launchers for unit in units]
    said = {
        word for unit in units for text in unit.strings for word in re.findall(r"[\w.-]+", text)
    }
    return said | {word for unit in units for word in unit.words if word.startswith("cargo_bin")}


def find_programs(main: list[SourceFile], packages: list[Package]) -> list[Program]:
    commands: dict[SourceFile, set[str]] = {
        file: set() for file in main if file.entry_line or file.name == "__main__.py"
    }
    built = rf"^{wordlists.BUILD_FOLDERS.regex}/(.*)\.[cm]?js$"
    for package in packages:
        for command, target in package.programs.items():
            # A command's file may be the build output of one in `src`.
            source = re.sub(built, r"src/\1.ts", joined(target))
            module = "/" + target.partition(":")[0].replace(".", "/")
            for file in main:
                is_module = f"/{file.path}".endswith((f"{module}.py", f"{module}/__init__.py"))
                is_script = file.path in (joined(package.folder, p) for p in (target, source))
                if is_script or (is_module and below(file.path, package.folder)):
                    commands.setdefault(file, set()).update((command, target.rpartition("/")[2]))
    return [
        Program(file, Site(file.path, file.entry_line or file.main_line), _words(file, names))
        for file, names in commands.items()
    ]


def _words(file: SourceFile, commands: set[str]) -> frozenset[str]:
    folders = file.folder.split("/")
    stem = file.name.rpartition(".")[0]
    words = {*commands, file.name}
    if file.ecosystem == "rust":
        words.add(f"CARGO_BIN_EXE_{folders[-1] if stem == 'main' else stem}")
    elif file.ecosystem == "python":
        parts = folders if stem == "__main__" else [*folders, stem]
        shortest = 1 if stem == "__main__" else 2
        words |= {".".join(parts[-length:]) for length in range(shortest, len(parts) + 1)}
    elif _COMMON_NAME.fullmatch(file.name) and folders[-2:-1] == ["cmd"]:
        words.add(folders[-1])
    return frozenset(words - {""})
