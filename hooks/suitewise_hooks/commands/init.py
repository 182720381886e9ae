"""`suitewise init`: sets up the commit hook in this repository."""

import argparse
import os
import sys
import textwrap
from collections.abc import Iterator

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.atomic import replace_file
from suitewise.files.disk import Disk, cause_of
from suitewise.git.repository import Repository
from suitewise.source import Source
from suitewise_hooks.installing import config, plain_hook, script
from suitewise_hooks.installing.config import CONFIG_NAME
from suitewise_hooks.installing.managers import (
    Manager,
    default_hooks_folder,
    other_manager,
    text_at,
)
from suitewise_reports.output.plain import printable, relative_path

_NEEDS_PATH = "The hook needs `suitewise` on the PATH of whatever runs git."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--write", action="store_true", help="under husky or lefthook, add the hook to its file"
    )
    parser.epilog = (
        f"Adds a local hook to {CONFIG_NAME} and installs pre-commit.\n"
        "Installed from npm, it writes git's own hook instead.\n"
        "With husky, lefthook or core.hooksPath, it prints the line to add."
    )


def run(args: argparse.Namespace) -> int:
    repository = Repository.find(os.getcwd())
    if repository is None:
        raise SuitewiseError("not in a git repository; run `git init` first")
    manager = other_manager(repository, os.getcwd())
    for line in _join(manager, args.write) if manager else _set_up(repository):
        print(line)
    return 0


def _join(manager: Manager, writes: bool) -> Iterator[str]:
    if config.calls_hook(text_at(manager.path)):
        yield f"{_name(manager.path)} already runs `suitewise hook`. Nothing was changed."
    else:
        yield from _write(manager) if writes else _advise(manager)
        if manager.needs_path:
            yield _NEEDS_PATH
    if manager.installer:
        yield f"Git does not call {manager.name} here yet. For that, run: {manager.installer}"


def _write(manager: Manager) -> Iterator[str]:
    path, source = manager.path, _source(manager.path)
    changed = manager.add(source.text, source.newline) if manager.add else None
    if changed is None:
        raise SuitewiseError(
            f"{_name(path)} cannot be added to safely; `suitewise init` prints what to add by hand"
        )
    _save(path, source, changed)
    yield f"Added the suitewise hook to {_name(path)}. Commit that file to share it."


def _save(path: str, source: Source, changed: str) -> None:
    try:
        replace_file(path, source.encode(changed))
        if changed.startswith("#!") and not os.access(path, os.X_OK):
            os.chmod(path, os.stat(path).st_mode | 0o111)
    except OSError as error:
        raise SuitewiseError(f"{_name(path)}: cannot be written: {cause_of(error)}") from None


def _source(path: str) -> Source:
    try:
        return Source(Disk().read(path) if os.path.lexists(path) else b"")
    except Unreadable as error:
        raise SuitewiseError(f"{_name(path)}: {error}") from None


def _advise(manager: Manager) -> Iterator[str]:
    yield f"This repository's hooks come from {manager.name}, so nothing was changed."
    is_new_script = manager.lines.startswith("#!")
    target = _name(manager.path) + ", and make it executable" * is_new_script
    yield f"To have commits checked, add this to {target}:\n"
    yield textwrap.indent(manager.lines, "    ") + "\n"
    if manager.add:
        yield "`suitewise init --write` adds it for you."


def _set_up(repository: Repository) -> Iterator[str]:
    hook = os.path.join(default_hooks_folder(repository), "pre-commit")
    is_generated = script.is_generated(hook)
    if not is_generated and config.calls_hook(text_at(hook)) and os.access(hook, os.X_OK):
        yield f"{_name(hook)} already runs `suitewise hook`. Nothing was changed."
        return
    # The self-contained program has no Python to run pre-commit with.
    if getattr(sys, "frozen", False) and not (is_generated and os.access(hook, os.X_OK)):
        yield from _write_plain(hook, repository.top)
        return
    script.check_replaceable(hook)
    yield from _configure(repository)
    if is_generated and os.access(hook, os.X_OK):
        yield f"pre-commit is already installed at {_name(hook)}."
    else:
        had_own = os.path.lexists(hook) and not is_generated
        script.install(repository.top)
        yield f"Installed pre-commit at {_name(hook)}."
        if had_own:
            yield f"The hook that was there is now {_name(hook)}.legacy, and pre-commit calls it."
    folder = script.program_folder()
    if folder is None or os.path.islink(hook):  # A link may lead to a file that others share.
        yield _NEEDS_PATH
    elif script.add_to_path(hook, folder):
        yield f"It finds suitewise in {printable(folder)}, whether or not that is on PATH."
        yield "Run `suitewise init` in each clone, and again after `pre-commit install`."


def _write_plain(hook: str, top: str) -> Iterator[str]:
    line = plain_hook.command(top, os.getcwd())
    source = _source(hook)
    changed = plain_hook.with_command(hook, source.text, source.newline, line)
    if changed is None:
        yield f"{_name(hook)} is not a shell script that git runs for this repository alone,"
        yield "so nothing was changed. To have commits checked, have it run:\n"
        yield f"    {printable(line)}"
        return
    _save(hook, source, changed)
    yield f"Added the suitewise hook to {_name(hook)}. Run `suitewise init` in each clone."


def _configure(repository: Repository) -> Iterator[str]:
    path = os.path.join(repository.top, CONFIG_NAME)
    source = _source(path)
    parsed = config.parse(source.text)
    if config.has_hook(parsed):
        yield f"{_name(path)} already has the suitewise hook."
        return
    is_tracked = bool(repository.run("ls-files", "--", CONFIG_NAME))
    has_own_edits = bool(repository.run("diff", "--name-only", "--", CONFIG_NAME))
    replace_file(path, source.encode(config.with_hook(source.text, source.newline)))
    if is_tracked and not has_own_edits:
        # pre-commit refuses every commit while its config has unstaged changes.
        repository.run("add", "--", CONFIG_NAME)
        yield f"Added the suitewise hook to {_name(path)}, and staged that change."
    else:
        yield f"Added the suitewise hook to {_name(path)}. Stage it: git add {_name(path)}"
    if any(entry.get("repo") not in ("local", "meta") for entry in config.repositories(parsed)):
        yield "It needs no network, but pre-commit downloads the file's other hooks on first use."


def _name(path: str) -> str:
    return printable(relative_path(path, os.getcwd()))
