"""From what an import says to the file that it means, with no Node and no node_modules."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from suitewise.files.base import Files
from suitewise.patterns import pattern
from suitewise.resolve.packages import Packages, split_specifier
from suitewise.resolve.tsconfig import TsConfigs
from suitewise.syntax.suffixes import is_script

# Both in the order in which Playwright tries them.
_SUFFIXES = (".js", ".ts", ".jsx", ".tsx", ".cjs", ".mjs", ".cts", ".mts")
_COMPILED_FROM = {
    ".js": (".jsx", ".ts", ".tsx"),
    ".jsx": (".tsx",),
    ".mjs": (".mts",),
    ".cjs": (".cts",),
}
_PACKAGE_NAME = pattern(r"(?:@[\w.-]+/)?\w[\w.-]*")
_NODE_MODULES = frozenset(
    """
    assert buffer child_process crypto dns events fs http http2 https module net os path perf_hooks
    process querystring readline stream timers tls url util vm worker_threads zlib
    """.split()
)


class Target(NamedTuple):
    """Where an import leads: a script's `path`, a `package`, or neither, if it cannot be found."""

    path: str | None = None
    package: str | None = None
    looked_at: tuple[str, ...] = ()


def is_node_module(package: str) -> bool:
    return split_specifier(package)[0] in _NODE_MODULES


class Specifiers:
    """Resolves import specifiers, and remembers the answers by folder."""

    def __init__(self, files: Files, root: str) -> None:
        self.root = root
        self._files = files
        self.packages = Packages(files)
        self._tsconfigs = TsConfigs(files, self.packages)
        self._targets: dict[tuple[str, str], Target] = {}

    def resolve(self, specifier: str, importer: str) -> str | None:
        return self.target(specifier, importer).path

    def target(self, specifier: str, importer: str) -> Target:
        key = specifier, os.path.dirname(importer)
        if key not in self._targets:
            self._targets[key] = self._find(*key)
        target = self._targets[key]
        if target.path is None and specifier.startswith("."):
            real = self._files.real(importer)
            if real != importer:
                return self._find(specifier, os.path.dirname(real))
        return target

    def is_local(self, specifier: str, importer: str) -> bool:
        """Whether it means a file of the project, be that there or not."""
        name, folder = split_specifier(specifier)[0], os.path.dirname(importer)
        if _PACKAGE_NAME.fullmatch(name.removeprefix("node:")) is None:
            return True
        bases = filter(None, (aliases.base_url for aliases in self._tsconfigs.above(folder)))
        is_a_folder = any(self._files.is_folder(os.path.join(base, name)) for base in bases)
        return is_a_folder or self._is_an_alias(specifier, folder)

    def _is_an_alias(self, specifier: str, folder: str) -> bool:
        """One as wide as `@*` takes no package that is installed: that is tried after it."""
        if not any(aliases.claims(specifier) for aliases in self._tsconfigs.above(folder)):
            return False
        name = split_specifier(specifier)[0]
        is_listed = name in self.packages.listed(folder)
        return not is_listed or self.packages.workspace_folder(name, folder) is not None

    def unreadable_tsconfigs(self, importer: str) -> dict[str, str]:
        """Those that a script's imports depend on, each with what is wrong with it."""
        return self._tsconfigs.unreadable(os.path.dirname(importer))

    def _find(self, specifier: str, folder: str) -> Target:
        name, _ = split_specifier(specifier)
        if specifier.startswith("node:") or specifier in _NODE_MODULES:
            return Target(package=specifier.removeprefix("node:"))
        if "\0" in specifier:
            return Target()
        looked_at: list[str] = []
        for stem in self._stems(specifier, folder):
            for path in self._candidates(os.path.normpath(stem)):
                looked_at.append(path)
                if self._files.is_file(path):
                    return Target(path, None, tuple(looked_at))
        is_package = name in _NODE_MODULES or (
            _PACKAGE_NAME.fullmatch(name) is not None
            and not self._is_an_alias(specifier, folder)
            and not self.packages.is_undeclared(name, folder)
            and self.packages.workspace_folder(name, folder) is None
        )
        return Target(None, specifier if is_package else None, tuple(looked_at))

    def _stems(self, specifier: str, folder: str) -> Iterator[str]:
        if specifier.startswith((".", "/")):
            yield os.path.join(folder, specifier)
            return
        for aliases in self._tsconfigs.above(folder):
            yield from aliases.targets(specifier)
            if aliases.base_url:
                yield os.path.join(aliases.base_url, specifier)
        if specifier.startswith("#"):
            yield from self.packages.private_imports(specifier, folder)
            return
        name, subpath = split_specifier(specifier)
        if home := self.packages.workspace_folder(name, folder):
            yield from self.packages.entry_points(home, subpath)

    def _candidates(self, stem: str) -> Iterator[str]:
        if self._is_installed(stem):
            return
        yield from self._spellings(stem)
        if self._files.is_folder(stem):
            for main in self.packages.field(stem, "main"):
                yield from self._spellings(main)
                yield from self._spellings(os.path.join(main, "index"))
            yield from self._spellings(os.path.join(stem, "index"))
        yield f"{stem}.d.ts"

    def _spellings(self, stem: str) -> Iterator[str]:
        if self._is_installed(stem):
            return
        bare, suffix = os.path.splitext(stem)
        if is_script(stem):
            yield stem
            yield from (bare + source for source in _COMPILED_FROM.get(suffix, ()))
        yield from (stem + suffix for suffix in _SUFFIXES)

    def _is_installed(self, path: str) -> bool:
        return f"{os.sep}node_modules{os.sep}" in path[len(self.root) :]
