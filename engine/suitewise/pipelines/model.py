"""A pipeline file as rules and the audit read it. Spans are byte offsets into `Source.data`."""

from collections.abc import Sequence
from typing import NamedTuple

from suitewise.document import Comment
from suitewise.pipelines.systems import System
from suitewise.source import Source, Spanned
from suitewise.suppressions.comment_places import CommentedFile

_PLAYWRIGHT_IMAGES = tuple(
    f"mcr.microsoft.com/playwright{language}" for language in ("", "/python", "/java", "/dotnet")
)


class Image(NamedTuple):
    """A container image that the file names. Its `tag` may be empty, or hold a variable."""

    start: int
    end: int
    name: str
    tag: str
    digest: str

    @property
    def is_playwright(self) -> bool:
        return self.name.endswith(_PLAYWRIGHT_IMAGES)


class Tolerance(NamedTuple):
    """The setting or the shell code that lets a failure pass, and how a message names it.

    With `script`, the words stand in that script of package.json, and the span is its call.
    """

    start: int
    end: int
    words: str
    script: str = ""


class Command(NamedTuple):
    """One simple shell command, its `words` unquoted.

    `runs_playwright` holds for a test run, also one through the scripts of a package.json.
    `behind` are the commands of those scripts.
    """

    start: int
    end: int
    words: tuple[str, ...]
    runs_playwright: bool = False
    tolerance: Tolerance | None = None
    behind: "tuple[Command, ...]" = ()


class Step(NamedTuple):
    """The commands that run in one shell, or an action or task, which has none.

    With `is_checked`, something later looks at how this step ended. With `judges_results`, the
    step reads the reports of earlier ones, and can fail on what they say.
    """

    commands: tuple[Command, ...]
    tolerance: Tolerance | None = None
    is_checked: bool = False
    judges_results: bool = False


class Job(NamedTuple):
    """Steps that run in order: a CI job, a Jenkins or Docker stage, a compose service."""

    span: Spanned
    steps: tuple[Step, ...]
    tolerance: Tolerance | None = None
    is_checked: bool = False


class Contents(NamedTuple):
    """What the reader of one format finds."""

    images: Sequence[Image]
    jobs: Sequence[Job]
    comments: Sequence[Comment]
    solid: Sequence[Spanned]


class PipelineFile(CommentedFile):
    """A CI definition, Dockerfile or compose file, as its images and jobs."""

    def __init__(self, path: str, source: Source, system: System, contents: Contents) -> None:
        super().__init__(path, source, contents.comments, contents.solid)
        self.system = system
        self.marker = "//" if system is System.JENKINS else "#"
        self.images = contents.images
        self.jobs = contents.jobs
        self.commands = [
            command for job in self.jobs for step in job.steps for command in step.commands
        ]
        runs_playwright = any(command.runs_playwright for command in self.commands)
        self.configures_ci = runs_playwright or any(image.is_playwright for image in self.images)
        if not runs_playwright:
            self.left_to_audit = frozenset({"CI-102"})
