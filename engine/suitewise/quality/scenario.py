"""A scenario file: a JSON header on the first line that is not blank, then one step a line."""

import os
from functools import cached_property

from suitewise.document import Document
from suitewise.errors import Unreadable
from suitewise.files.base import TOO_LARGE, Files, ancestors, is_within
from suitewise.files.roots import is_repository_root
from suitewise.quality.json_spans import Flaw, Member, Scanned, scan
from suitewise.source import Source, Span

SUFFIX = ".jsonl"
FOLDER = "scenarios"


class ScenarioFile(Document):
    """A scenario and its header. `folder` is the `scenarios` folder that it lies under, if any."""

    def __init__(self, path: str, source: Source, folder: str | None, files: Files) -> None:
        super().__init__(path, source)
        self.folder = folder
        self.files = files

    @property
    def name(self) -> str:
        return os.path.basename(self.path).removesuffix(SUFFIX)

    @cached_property
    def header_line(self) -> Span:
        data = self.source.data
        start = len(data) - len(data.lstrip())
        line = data[start:].partition(b"\n")[0].rstrip()
        return Span(start, start + len(line)) if line else Span(0, 0)

    @cached_property
    def header(self) -> Scanned:
        return scan(self.source.data, self.header_line)

    @cached_property
    def quality_members(self) -> list[Member]:
        return [member for member in self.header.members if member.key == "quality"]

    @cached_property
    def header_flaw(self) -> Flaw | None:
        """Why the header cannot be trusted to hold one `quality` value, or none."""
        line, flaw = self.header_line, self.header.flaw
        if line.start == line.end:
            return Flaw(line, "The scenario is empty. Its first line must be a JSON object.")
        if not self.source.data.startswith(b"{", line.start):
            return Flaw(line, "The header must be a JSON object, all on the first line.")
        if flaw:
            return Flaw(flaw.span, f"The header is not valid JSON: {flaw.message}.")
        if len(self.quality_members) > 1:
            second = self.quality_members[1].key_span
            return Flaw(second, "The header has `quality` more than once. Leave one.")
        return None

    @property
    def declares_scenario(self) -> bool:
        if self.source.data.find(b'"scenario"', *self.header_line) < 0:
            return False
        return any(member.key == "scenario" for member in self.header.members)


def read_scenario(path: str, root: str, files: Files) -> ScenarioFile | None:
    """None for a `.jsonl` file that holds other data. Raises `Unreadable`."""
    folder = scenarios_folder(path, root, files)
    raw = None
    try:
        raw = files.read(path)
        scenario = ScenarioFile(path, Source(raw), folder, files)
    except Unreadable as error:
        # Huge or binary, and not where scenarios are kept: a data set, which is not ours to list.
        if folder is None and (raw is not None or str(error) == TOO_LARGE):
            return None
        raise
    return scenario if folder or scenario.declares_scenario else None


def scenarios_folder(path: str, root: str, files: Files) -> str | None:
    """The nearest folder named `scenarios` above `path`.

    Above `root` it counts only where the format puts it, so that a run from inside it finds it,
    while a project that happens to be kept under that name is not taken for a scenario corpus.
    """
    for height, folder in enumerate(ancestors(os.path.dirname(path))):
        if os.path.basename(folder) != FOLDER:
            continue
        if is_within(folder, root) or not is_within(root, folder):
            return folder
        return folder if height <= 1 and not is_repository_root(files, root) else None
    return None
