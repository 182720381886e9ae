"""Notices that something other than pre-commit runs the hooks, and says what to add to it."""

import json
import os
from typing import NamedTuple

from suitewise.files.base import ancestors, is_within
from suitewise.files.disk import Disk
from suitewise.files.manifests import Manifests, dependencies
from suitewise.git.repository import Repository

COMMAND = "suitewise hook"
_LEFTHOOK_FILES = tuple(
    f"{stem}{local}.{suffix}"
    for local in ("", "-local")
    for stem in ("lefthook", ".lefthook", os.path.join(".config", "lefthook"))
    for suffix in ("yml", "yaml", "toml", "json", "jsonc")
)
_OLD_HUSKY_FILES = (
    *(f".huskyrc{suffix}" for suffix in ("", ".json", ".yaml", ".yml", ".js", ".cjs")),
    *("husky.config.js", "husky.config.cjs"),
)
_YAML = f"pre-commit:\n  commands:\n    suitewise:\n      run: {COMMAND}"
_JSON = json.dumps({"commands": {"suitewise": {"run": COMMAND}}})
_LEFTHOOK_LINES = {
    ".toml": f'[pre-commit.commands.suitewise]\nrun = "{COMMAND}"',
    ".json": f'"pre-commit": {_JSON}',
    ".jsonc": f'"pre-commit": {_JSON}',
}


class Manager(NamedTuple):
    """A tool that runs the hooks. To call ours, `lines` belong in the file at `path`."""

    name: str
    path: str
    lines: str


def default_hooks_folder(repository: Repository) -> str:
    """All worktrees share it."""
    common = repository.run("rev-parse", "--git-common-dir").removesuffix(b"\n")
    return os.path.realpath(os.path.join(repository.absolute(common), "hooks"))


def other_manager(repository: Repository, start: str) -> Manager | None:
    named = repository.run("rev-parse", "--git-path", "hooks").removesuffix(b"\n")
    hooks = repository.absolute(named)
    script = os.path.join(hooks, "pre-commit")
    above, husky, _ = hooks.partition(f"{os.sep}.husky")
    if husky:
        return Manager("husky", os.path.join(above, ".husky", "pre-commit"), COMMAND)
    for folder in ancestors(os.path.realpath(start)):
        if is_within(folder, repository.top) and (found := _configured_in(folder)):
            return found
    if "call_lefthook" in text_at(script):
        return Manager("lefthook", os.path.join(repository.top, "lefthook.yml"), _YAML)
    if os.path.realpath(hooks) != default_hooks_folder(repository):
        lines = f"{COMMAND} || exit"
        lines = lines if os.path.exists(script) else f"#!/bin/sh\n{lines}"
        return Manager("core.hooksPath", script, lines)
    return None


def _configured_in(folder: str) -> Manager | None:
    husky = Manager("husky", os.path.join(folder, ".husky", "pre-commit"), COMMAND)
    if os.path.isdir(os.path.dirname(husky.path)):
        return husky
    for name in _LEFTHOOK_FILES:
        if os.path.isfile(path := os.path.join(folder, name)):
            return Manager("lefthook", path, _LEFTHOOK_LINES.get(os.path.splitext(name)[1], _YAML))
    old_style = f'"hooks": {{ "pre-commit": "{COMMAND}" }}'
    for name in _OLD_HUSKY_FILES:
        if os.path.isfile(path := os.path.join(folder, name)):
            return Manager("husky", path, old_style)
    manifest = Manifests(Disk()).read(folder)
    if "husky" in manifest:
        return Manager("husky", os.path.join(folder, "package.json"), f'"husky": {{ {old_style} }}')
    needed = dependencies(manifest, ("dependencies", "devDependencies"))
    if "lefthook" in needed:
        return Manager("lefthook", os.path.join(folder, "lefthook.yml"), _YAML)
    return husky if "husky" in needed else None


text_at = Disk().text
