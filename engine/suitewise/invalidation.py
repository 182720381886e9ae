"""Decides what must be forgotten when files change. Nothing else drops a remembered answer."""

from collections.abc import Collection

from suitewise.files.cached import CachedFiles
from suitewise.membership.screening import Screen
from suitewise.membership.suite_code import Membership
from suitewise.project import Project
from suitewise.runs.store import Store
from suitewise.syntax.suffixes import is_script


def refresh(project: Project, files: CachedFiles) -> set[str] | None:
    """Forgets what changed. Returns the files whose findings may differ, or None for all."""
    changed = files.changed()
    moved = [path for path in changed if files.forget(path)]
    edited = [path for path in changed if not files.is_folder(path)]
    if edited:
        # Some of these would keep an edited file's old tree alive.
        project.resolver.forget_shared_answers()
    return _forget(project, edited, everything=bool(moved))


def hand_over(old: Project, new: Project, edited: Collection[str], moved: bool) -> None:
    """Gives `new` what `old` has worked out and the edits leave true. `old` is spent afterwards."""
    new.modules.adopt(old.modules)
    new.resolver.adopt(old.resolver)
    _forget(new, edited, everything=moved)


def release(project: Project, path: str) -> None:
    """Frees a file that has been checked, unless another one needs it."""
    if not project.modules.is_needed(path):
        project.modules.release(path)


def _forget(project: Project, paths: Collection[str], everything: bool) -> set[str] | None:
    if not paths and not everything:
        return set()
    modules, resolver = project.modules, project.resolver
    for path in paths:
        modules.release(path)
    project.secret_search.forget(paths)
    affected = modules.dependents(paths)
    first_specs, project.first_specs = project.first_specs, {}
    if everything or not all(map(is_script, paths)) or any(map(project.is_config, affected)):
        modules.forget_answers()
        resolver.forget_shared_answers()
        project.membership = Membership(resolver, project.root, project.settings, project.walk)
        project.store = Store(project.files)
        return None
    modules.forget_answers(affected)
    if any(map(modules.is_needed, paths)):
        resolver.forget_shared_answers()
        project.membership.screen = Screen(modules, project.membership.configs.top_of)
    tooling = project.membership.tooling
    searched, tooling.searched = tooling.searched, {}
    affected.update(
        key[0] for key, was in searched.items() if tooling.is_imported_by_suite(*key) != was
    )
    # The report of a missing config may have moved from one spec to another.
    for asker, old in first_specs.values():
        if old != (new := project.first_spec_without_config(asker)):
            affected.update(filter(None, (old, new)))
    return affected
