"""Notices that something other than pre-commit runs the hooks, and says what to add to it."""

import os
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from suitewise.files.base import ancestors, is_within
from suitewise.files.disk import Disk
from suitewise.files.manifests import Manifests, dependencies
from suitewise.git.repository import Repository
from suitewise_hooks.installing import husky, lefthook

COMMAND = "suitewise hook"
_LEFTHOOK_FILES = tuple(
    f"{stem}{local}.{suffix}"
    for local in ("", "-local")
    for stem in ("lefthook", ".lefthook", os.path.join(".config", "lefthook"))
    for suffix in ("yml", "yaml", "toml", "json", "jsonc")
)
_OLD_HUSKY_START = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\n'
_OLD_HUSKY_FILES = (
    *(f".huskyrc{suffix}" for suffix in ("", ".json", ".yaml", ".yml", ".js", ".cjs")),
    *("husky.config.js", "husky.config.cjs"),
)


class Manager(NamedTuple):
    """A tool that runs the hooks. To call ours, `lines` belong in the file at `path`.

    `add` puts them into that file's text, given its line end, or gives None if it cannot.
    `installer` is the command that has still to be run before git calls the tool.
    `needs_path` is false where the lines find the project's own npm package.
    """

    name: str
    path: str
    lines: str
    add: Callable[[str, str], str | None] | None = None
    installer: str | None = None
    needs_path: bool = True


def default_hooks_folder(repository: Repository) -> str:
    """All worktrees share it."""
    common = repository.run("rev-parse", "--git-common-dir").removesuffix(b"\n")
    return os.path.realpath(os.path.join(repository.absolute(common), "hooks"))


def other_manager(repository: Repository, start: str) -> Manager | None:
    named = repository.run("rev-parse", "--git-path", "hooks").removesuffix(b"\n")
    hooks = repository.absolute(named)
    script = os.path.join(hooks, "pre-commit")
    above, is_husky, _ = hooks.partition(f"{os.sep}.husky")
    if is_husky:
        return _husky(above, script)
    for folder in ancestors(os.path.realpath(start)):
        if is_within(folder, repository.top) and (found := _configured_in(folder, script)):
            return found
    if _is_lefthooks(script):
        return _lefthook(os.path.join(repository.top, "lefthook.yml"), script)
    if os.path.realpath(hooks) != default_hooks_folder(repository):
        command = _command(repository.top)
        lines = f"{command} || exit"
        lines = lines if os.path.exists(script) else f"#!/bin/sh\n{lines}"
        return Manager("core.hooksPath", script, lines, needs_path=command == COMMAND)
    return None


def _husky(folder: str, script: str) -> Manager:
    """`script` is the one that git runs. Up to husky 8, that is the user's own."""
    path = os.path.join(folder, ".husky", "pre-commit")
    # From version 9, husky puts `node_modules/.bin` on PATH.
    command = _command(folder) if path == script else COMMAND

    def add(text: str, newline: str) -> str:
        # Only husky's own start-up makes a script stop at the first failure.
        start = text or (_OLD_HUSKY_START if path == script else "")
        is_bare = path == script and "husky.sh" not in start
        return husky.with_command(start, newline, command + " || exit" * is_bare, is_bare)

    is_installed = path == script or (
        is_within(script, os.path.dirname(path)) and os.path.exists(script)
    )
    installer = None if is_installed else "npx husky"
    return Manager("husky", path, command, add, installer, _command(folder) == COMMAND)


def _lefthook(path: str, script: str) -> Manager:
    """Unlike husky, it does not put `node_modules/.bin` on PATH."""
    folder = os.path.dirname(path).removesuffix(f"{os.sep}.config")
    needed = _packages(folder)
    command = _command(folder)
    suffix = os.path.splitext(path)[1]
    return Manager(
        "lefthook",
        path,
        lefthook.entry(suffix, command),
        partial(lefthook.with_command, command=command, suffix=suffix),
        None if _is_lefthooks(script) else "npx " * ("lefthook" in needed) + "lefthook install",
        needs_path=command == COMMAND,
    )


def _command(folder: str) -> str:
    """For a script that is shared, and that has no `node_modules/.bin` on PATH."""
    return f"npx --no {COMMAND}" if "suitewise" in _packages(folder) else COMMAND


def _is_lefthooks(script: str) -> bool:
    return "call_lefthook" in text_at(script)


def _packages(folder: str) -> Collection[str]:
    return dependencies(Manifests(Disk()).read(folder), ("dependencies", "devDependencies"))


def _configured_in(folder: str, script: str) -> Manager | None:
    if os.path.isdir(os.path.join(folder, ".husky")):
        return _husky(folder, script)
    for name in _LEFTHOOK_FILES:
        if os.path.isfile(path := os.path.join(folder, name)):
            return _lefthook(path, script)
    old_style = f'"hooks": {{ "pre-commit": "{COMMAND}" }}'
    for name in _OLD_HUSKY_FILES:
        if os.path.isfile(path := os.path.join(folder, name)):
            return Manager("husky", path, old_style)
    if "husky" in Manifests(Disk()).read(folder):
        return Manager("husky", os.path.join(folder, "package.json"), f'"husky": {{ {old_style} }}')
    needed = _packages(folder)
    if "lefthook" in needed:
        return _lefthook(os.path.join(folder, "lefthook.yml"), script)
    return _husky(folder, script) if "husky" in needed else None


text_at = Disk().text
