"""Finds the scenario that a note names."""

import os
from collections.abc import Iterator

from suitewise.errors import Unreadable
from suitewise.quality.scenario import SUFFIX, ScenarioFile
from suitewise.source import Source


def named_scenario(scenario: ScenarioFile, name: str) -> ScenarioFile | None:
    """The one other scenario that `name` stands for in this one's note.

    Notes give a bare stem, or shorten a neighbour's: `-group` for this one's name with that
    ending, `enter-choice` for `cross-volume-enter-choice`.
    """
    files, home = scenario.files, os.path.dirname(scenario.path)
    file_name = (scenario.name + name if name.startswith("-") else name) + SUFFIX
    paths = (os.path.join(folder, file_name) for folder in _folders(scenario))
    path = next(filter(files.is_file, paths), None)
    if path is None:
        ending = f"-{name.lstrip('-')}{SUFFIX}"
        longer = [other for other in files.names(home) if other.endswith(ending)]
        path = os.path.join(home, longer[0]) if len(longer) == 1 else None
    if path is None or path == scenario.path:
        return None
    try:
        return ScenarioFile(path, Source(files.read(path)), scenario.folder, files)
    except Unreadable:
        return None  # It is listed as skipped when its own turn comes.


def _folders(scenario: ScenarioFile) -> Iterator[str]:
    yield os.path.dirname(scenario.path)
    if scenario.folder:
        yield scenario.folder
        for name in scenario.files.names(scenario.folder):
            folder = os.path.join(scenario.folder, name)
            if not name.endswith(SUFFIX) and scenario.files.is_folder(folder):
                yield folder
