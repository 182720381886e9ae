"""Finds where a project ends: the top of its repository, or of its packages."""

import os

from suitewise.files.base import Files, ancestors


def is_repository_root(files: Files, folder: str) -> bool:
    # In a linked worktree or a submodule, `.git` is a file.
    git = os.path.join(folder, ".git")
    return files.is_folder(git) or files.is_file(git)


def repository_root(files: Files, folder: str) -> str | None:
    """The top of the innermost repository that holds `folder`."""
    return next((one for one in ancestors(folder) if is_repository_root(files, one)), None)


def package_roots(files: Files, folder: str) -> list[str]:
    """The folders at or above `folder` that have a package.json, nearest first."""
    return [one for one in ancestors(folder) if files.is_file(os.path.join(one, "package.json"))]


def folders_to_root(files: Files, folder: str) -> list[str]:
    """From `folder` up to its repository's top; with none, to its outermost package, if any."""
    top = repository_root(files, folder) or [folder, *package_roots(files, folder)][-1]
    above = list(ancestors(folder))
    return above[: above.index(top) + 1]
