"""The product's entry points, and the tests that start them as programs."""

import re
from collections.abc import Collection
from typing import NamedTuple

from suitewise_reports.scan.counting import with_callers
from suitewise_reports.scan.facts import Role, Signal, Site, SourceFile
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.path_roles import below, joined

_COMMON_NAME = re.compile(r"(main|index|__main__|Program)\.\w+")


class Program(NamedTuple):
    """`words` are those by which a command line can name it."""

    file: SourceFile
    site: Site
    words: frozenset[str]

    def is_started_by(
        self, test: SourceFile, helpers: Collection[SourceFile], inventory: Inventory
    ) -> bool:
        """To import a file of helpers is not enough: the one that starts it must be used."""
        for user in (test, *helpers):
            if not (words := self._words_in(user, inventory)):
                continue
            starters = {h.name for h in user.helpers if h.words & words or h.calls & words}
            if user is test or not starters:
                return True
            used = {word for name in test.test.names for word in re.split(r"[.:]", name)}
            if used & with_callers(starters, helpers):
                return True
        return False

    def _words_in(self, user: SourceFile, inventory: Inventory) -> frozenset[str]:
        if not user.test.at(Signal.LAUNCH):
            return frozenset()
        is_default_binary = self.file.path.endswith("src/main.rs") and user.ecosystem == "rust"
        if is_default_binary and inventory.package_of(user) is inventory.package_of(self.file):
            mentioned = " ".join([*user.launch_words, *user.test.names])
            return frozenset(re.findall(r"CARGO_BIN_EXE_[\w-]+|cargo_bin\w*", mentioned))
        return user.launch_words & self.words


def find_programs(inventory: Inventory) -> list[Program]:
    main = [file for file in inventory.files.values() if file.role is Role.MAIN]
    commands: dict[SourceFile, set[str]] = {
        file: set() for file in main if file.entry_line or file.name == "__main__.py"
    }
    for package in inventory.packages:
        for command, target in package.programs.items():
            module = "/" + target.partition(":")[0].replace(".", "/")
            for file in main:
                is_module = f"/{file.path}".endswith((f"{module}.py", f"{module}/__init__.py"))
                is_script = file.path == joined(package.folder, target)
                if is_script or (is_module and below(file.path, package.folder)):
                    commands.setdefault(file, set()).add(command)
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
