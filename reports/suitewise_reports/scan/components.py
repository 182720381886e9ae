"""Divides the main code into components: by Sokrates' lists, or by workspaces and folders."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

from suitewise_reports.scan.facts import SourceFile
from suitewise_reports.scan.path_roles import folders_above

UNMAPPED = "(unmapped)"
# A package or folder with more of the code than this is divided by its subfolders.
_DOMINANT_SHARE = 0.5
_LAYOUT_FOLDER = re.compile(r"src|lib|source|main|\w+Main|java|kotlin|scala(-[\d.]+)?")


@dataclass(eq=False)
class Component:
    """A part of the main code, with the tests that belong to it."""

    name: str
    files: list[SourceFile]
    # The test files whose lines count towards its ratio. Each belongs to one component.
    tests: list[SourceFile] = field(default_factory=list)
    slug: str = ""

    @property
    def main_loc(self) -> int:
        return _size(self.files)


def listed_components(main: list[SourceFile], lists: Mapping[str, list[str]]) -> list[Component]:
    owners = {path: name for name, paths in lists.items() for path in paths}
    groups = defaultdict(list)
    for file in main:
        groups[owners.get(file.path, UNMAPPED)].append(file)
    return _with_slugs([Component(name, files) for name, files in groups.items()])


def found_components(main: list[SourceFile], project: str) -> list[Component]:
    packages = defaultdict(list)
    for file in main:
        packages[file.package.folder if file.package else ""].append(file)
    groups: dict[str, list[SourceFile]] = defaultdict(list)
    pending = list(packages.items())
    dominant = _size(main) * _DOMINANT_SHARE
    # What lies beside packages, with no manifest of its own, is divided as they are.
    holders = {above for folder in packages if folder for above in folders_above(folder)}
    while pending:
        folder, files = pending.pop()
        is_loose = folder in holders and (not folder or folder not in packages)
        if _size(files) <= dominant and not is_loose:
            groups[folder] += files
            continue
        inner = defaultdict(list)
        for file in files:
            below = file.folder[len(folder) :].lstrip("/").partition("/")[0]
            inner[f"{folder}/{below}".strip("/")].append(file)
        groups[folder] += inner.pop(folder, [])
        pending += inner.items()
    _merge_declarations(groups)
    names = _short_names([folder for folder in groups if groups[folder]], packages, project)
    for folder, name in names.items():
        # Among other packages, `helpers` alone would not say whose they are.
        home = next((above for above in folders_above(folder) if above in packages), "")
        owner = home.rpartition("/")[2]
        if owner and len(packages) > 1 and folder not in packages and owner not in name.split("/"):
            names[folder] = f"{owner}/{name}"
    return _with_slugs([Component(name, groups[folder]) for folder, name in names.items()])


def _merge_declarations(groups: dict[str, list[SourceFile]]) -> None:
    """A folder of types and constants has nothing to test, so it joins the component above it."""
    for folder in sorted(groups, key=len, reverse=True):
        if folder and not any(file.has_logic for file in groups[folder]):
            above = next((name for name in folders_above(folder) if groups.get(name)), None)
            if above is not None:
                groups[above] += groups.pop(folder)


def _short_names(folders: list[str], packages: Container[str], project: str) -> dict[str, str]:
    """As few of each folder's last words as tell it from the others."""
    words = {folder: _informative_words(folder, packages) or [project] for folder in folders}
    names: dict[str, str] = {}
    for length in range(1, max(map(len, words.values()), default=0) + 1):
        short = {folder: "/".join(parts[-length:]) for folder, parts in words.items()}
        uses = Counter(short.values())
        names = {folder: name for folder, name in short.items() if uses[name] == 1} | names
    return {folder: names.get(folder) or folder or project for folder in folders}


def _informative_words(folder: str, packages: Container[str]) -> list[str]:
    """`lib` says nothing of a folder, unless it is a package's own name, as in `packages/lib`."""
    parts = folder.split("/")
    return [
        word
        for depth, word in enumerate(parts, 1)
        if word and (not _LAYOUT_FOLDER.fullmatch(word) or "/".join(parts[:depth]) in packages)
    ]


def _with_slugs(components: list[Component]) -> list[Component]:
    """Largest first, each with a slug of its own."""
    taken: set[str] = set()
    named: set[str] = set()
    for component in sorted(components, key=lambda component: component.name):
        if component.name in named:
            component.name = component.files[0].folder + "/"
        named.add(component.name)
        slug = kebab(component.name)
        if not slug or slug in taken:
            digest = hashlib.sha256(component.name.encode(errors="replace")).hexdigest()[:6]
            slug = f"{slug or 'component'}-{digest}"
        taken.add(slug)
        component.slug = slug
    return sorted(components, key=lambda component: (-component.main_loc, component.name))


def kebab(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower()))


def _size(files: Iterable[SourceFile]) -> int:
    return sum(file.main_loc for file in files)
