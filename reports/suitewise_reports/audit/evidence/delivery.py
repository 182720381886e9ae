"""Where the pipelines run the suite, and what they keep of its results."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.errors import Unreadable
from suitewise.findings import Skipped
from suitewise.pipelines.model import Command, Job, PipelineFile
from suitewise.pipelines.reading import parse_pipeline
from suitewise.pipelines.systems import CI_TOP_FOLDERS, System, system_of
from suitewise.source import Source
from suitewise_reports.audit.evidence.inventory import Inventory
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.uploads import Upload, uploads_in

_CI_FOLDERS = (*CI_TOP_FOLDERS, "ci", ".ci", "jenkins")
_OTHER_SYSTEMS = re.compile(r"\.(?:drone|woodpecker|travis|teamcity|semaphore|cirrus).*")
_OTHER_RUNNER = re.compile(r"(?:^|[\s/])(?:wdio|cucumber[-.]js)(?:\s|$)")
_LAUNCHER = re.compile(
    r"make|just|task|nx|turbo|lerna|npx|p?npm|yarn|bun|bash|sh|node|docker|.*\.sh"
)
_TASK_RUNNERS = frozenset(("turbo", "nx", "lerna", "make", "just"))


class Run(NamedTuple):
    """`tolerance` is what hides its failure, for the runners that CI-102 does not judge."""

    place: Place
    words: str
    tolerance: Place | None
    is_sure: bool


class Delivery:
    """`foreign` is the file of a CI system that cannot be read here, if there is one."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.pipelines: list[PipelineFile] = []
        self.runs: list[Run] = []
        self.uploads: list[Upload] = []
        self.running: list[PipelineFile] = []
        top = inventory.upward[-1]
        names = filter(_OTHER_SYSTEMS.fullmatch, inventory.files.names(top))
        self.foreign = next((os.path.join(top, name) for name in names), None)
        packages = (*inventory.upward, *map(os.path.dirname, inventory.other_configs))
        for path in sorted(self._paths()):
            try:
                source = Source(inventory.files.read(path))
                self._read(parse_pipeline(path, source, inventory.files, packages))
            except Unreadable as error:
                inventory.skipped.append(Skipped(path, str(error)))
                self.foreign = self.foreign or path
        # A name is believed only where no command is seen to run the tests.
        self.runs = [run for run in self.runs if run.is_sure] or self.runs

    def passes(self, pattern: str) -> Place | None:
        """The first run whose command line, or a script behind it, matches."""
        return next((run.place for run in self.runs if re.search(pattern, run.words)), None)

    def _paths(self) -> set[str]:
        inventory, files = self._inventory, self._inventory.files
        paths = list(inventory.found)
        for folder in inventory.upward:
            for name in files.names(folder):
                path = os.path.join(folder, name)
                is_searched = name in _CI_FOLDERS and files.is_folder(path)
                paths += inventory.workspace.discover([path]) if is_searched else [path]
        return {p for p in paths if system_of(p) not in (None, System.DOCKER, System.COMPOSE)}

    def _read(self, pipeline: PipelineFile) -> None:
        self.pipelines.append(pipeline)
        jobs = {job.span.start: list(self._runs(pipeline, job)) for job in pipeline.jobs}
        if runs := [run for each in jobs.values() for run in each]:
            self.runs += runs
            self.running.append(pipeline)
        self.uploads += uploads_in(pipeline, {start: bool(each) for start, each in jobs.items()})

    def _runs(self, pipeline: PipelineFile, job: Job) -> Iterator[Run]:
        for step in job.steps:
            for command in step.commands:
                if command.words[0] in ("echo", "printf", "cd"):
                    continue
                behind = (command, *command.behind)
                words = " ".join(word for each in behind for word in each.words)
                others = [each for each in behind if _OTHER_RUNNER.search(" ".join(each.words))]
                tasks = (each for each in behind if _TASK_RUNNERS.intersection(each.words[:2]))
                is_launched = any(map(_may_launch, (command, *tasks)))
                is_sure = bool(command.runs_playwright or others or "playwright test" in words)
                if not (is_sure or is_launched):
                    continue
                hidden = None
                if others and not (step.is_checked or job.is_checked):
                    tolerance = command.tolerance or step.tolerance or job.tolerance
                    if tolerance or others[-1].tolerance:
                        hidden = place_of(pipeline, tolerance or command)
                yield Run(place_of(pipeline, command), words, hidden, is_sure)


def _may_launch(command: Command) -> bool:
    """`make e2e` or `./run-e2e.sh`: what it runs is out of sight, so its name is believed."""
    words = [word for word in command.words if "=" not in word]
    text = " ".join(words)
    is_launcher = bool(words) and _LAUNCHER.fullmatch(words[0]) is not None
    # In lower case only: `$BUILD_ID` does not make it a build.
    is_no_run = re.search(wordlists.NO_TEST_RUN.regex, text)
    return is_launcher and bool(wordlists.TEST_RUNS.search(text)) and not is_no_run
