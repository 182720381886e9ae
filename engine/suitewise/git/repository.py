"""Runs git for one repository, the same way whatever the user's git settings are."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cached_property

from suitewise.errors import SuitewiseError
from suitewise.files.base import is_within
from suitewise.files.paths import relative

_SETTINGS = (
    "color.ui=false",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "diff.mnemonicPrefix=false",
    "diff.noPrefix=false",
    "diff.relative=false",
    "diff.renames=true",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
)
_OPTIONS = ("--no-pager", *(word for setting in _SETTINGS for word in ("-c", setting)))
# No setting turns these off, so they are given to each command that knows them.
_DIFF_OPTIONS = ("--no-color", "--no-ext-diff", "--no-textconv")
_SHOWS_DIFFS = ("diff", "log", "show")

_ENVIRONMENT = {
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",  # A partial clone would otherwise reach for the network.
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
_DROPPED = ("GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_DIFF_OPTS")
_WIDEST_PIPE = 1024 * 1024
_NO_WORK_TREE = ("not a git repository", "must be run in a work tree")


class Running:
    """A git command that has been started, so that several can run at once."""

    def __init__(self, args: tuple[str, ...], folder: str, environment: dict[str, str]) -> None:
        self._name = args[0]
        if self._name in _SHOWS_DIFFS:
            args = (self._name, *_DIFF_OPTIONS, *args[1:])
        elif self._name == "check-ignore":  # It takes no patterns, and refuses to be told so.
            args = ("--no-literal-pathspecs", *args)
        try:
            self.process = subprocess.Popen(
                ["git", *_OPTIONS, "-C", folder, *args],
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError:
            raise SuitewiseError("git is not installed, or is not on PATH") from None
        except OSError as error:
            raise SuitewiseError(f"git cannot be started: {error.strerror}") from None

    def widen_pipe(self) -> None:
        """Lets git get through a long output before anyone reads it."""
        if sys.platform == "linux" and self.process.stdout:
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(self.process.stdout, fcntl.F_SETPIPE_SZ, _WIDEST_PIPE)

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()

    def output(self, stdin: bytes = b"") -> bytes:
        output, errors = self.process.communicate(stdin)
        if self.process.returncode:
            raise SuitewiseError(self._failure(errors.decode(errors="replace")))
        return output

    def answer(self, stdin: bytes = b"") -> str | None:
        """For a command that says no by exit status 1: its text, or else None."""
        try:
            return os.fsdecode(self.output(stdin)).rstrip("\n")
        except SuitewiseError:
            if self.process.returncode == 1:
                return None
            raise

    def _failure(self, errors: str) -> str:
        lines = [line.strip() for line in errors.splitlines() if line.strip()]
        causes = [line.partition(": ")[2] for line in lines if line.startswith(("fatal", "error"))]
        cause = (causes or lines or [f"exit status {self.process.returncode}"])[0]
        if "dubious ownership" in cause:
            return f"git {cause}; if you trust it, run: {lines[-1]}"
        return f"git {self._name} failed: {cause}"


class Repository:
    """A git work tree. Commands run in `top`, and a path after `--` is never a pattern."""

    def __init__(self, top: str, git_folder: str, environment: dict[str, str]) -> None:
        self.top = top
        self.git_folder = git_folder
        self._environment = environment

    @classmethod
    def find(cls, folder: str | os.PathLike[str]) -> "Repository | None":
        """The work tree that holds `folder`. Raises if git is missing or refuses to read it."""
        folder = os.path.realpath(folder)
        while not os.path.isdir(folder) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
        environment = {k: v for k, v in os.environ.items() if k not in _DROPPED} | _ENVIRONMENT
        given = {
            name: os.path.realpath(value)
            for name in ("GIT_DIR", "GIT_WORK_TREE")
            if (value := environment.pop(name, None))
        }
        # Hooks in a linked worktree get GIT_DIR, which makes git take any folder for the top.
        # So the place is asked first, and the variables only if they name something else.
        found = cls._ask(folder, environment)
        named = given.get("GIT_DIR")
        if found and (not named or named == found.git_folder or not os.path.isdir(named)):
            return found
        if given and (not found or "GIT_WORK_TREE" in given):
            start = given.get("GIT_WORK_TREE") or os.getcwd()
            pointed_at = cls._ask(start, environment | given)
            if pointed_at and is_within(folder, pointed_at.top):
                return pointed_at
        if found:
            found._environment.pop("GIT_INDEX_FILE", None)  # It is another repository's.
        return found

    @classmethod
    def _ask(cls, folder: str, environment: dict[str, str]) -> "Repository | None":
        question = ("rev-parse", "--is-inside-work-tree", "--show-cdup", "--absolute-git-dir")
        try:
            answer = os.fsdecode(Running(question, folder, environment).output())
        except SuitewiseError as error:
            if any(words in str(error) for words in _NO_WORK_TREE):
                return None
            raise
        inside, _, rest = answer.removesuffix("\n").partition("\n")
        if inside != "true":
            return None
        up, _, git_folder = rest.partition("\n")
        top = os.path.normpath(os.path.join(folder, up))
        return cls(top, os.path.realpath(git_folder), environment)

    def start(self, *args: str) -> Running:
        return Running(args, self.top, self._environment)

    def run(self, *args: str) -> bytes:
        """What git prints. Raises `SuitewiseError` with git's own cause."""
        return self.start(*args).output()

    @cached_property
    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository").strip() == b"true"

    @cached_property
    def has_commits(self) -> bool:
        return self.commit("HEAD") is not None

    def commit(self, ref: str) -> str | None:
        """The id of the commit that `ref` names, if it names one."""
        if ref.startswith("-"):
            raise SuitewiseError(f"{ref}: a git revision cannot start with a dash")
        return self.start("rev-parse", "--quiet", "--verify", f"{ref}^{{commit}}").answer()

    @cached_property
    def empty_tree(self) -> str:
        """What a first commit is compared with."""
        return self.run("hash-object", "-t", "tree", "--stdin").decode().strip()

    @cached_property
    def merging(self) -> list[str]:
        """The commits that are being merged into HEAD."""
        try:
            with open(os.path.join(self.git_folder, "MERGE_HEAD"), encoding="ascii") as file:
                return file.read().split()
        except OSError:
            # A merge with no conflict runs its hook before it writes that file.
            names = (name for name in sorted(os.environ) if name.startswith("GITHEAD_"))
            commits = (self.commit(name.removeprefix("GITHEAD_")) for name in names)
            return [commit for commit in commits if commit]

    def merge_base(self, ref: str, other: str = "HEAD") -> str:
        """The commit where the histories of `ref` and `other` part, counting a merge under way."""
        commits = []
        for name in (ref, other):
            commit = self.commit(name)
            if commit is None:
                advice = "; this clone is shallow, so fetch it first" if self.is_shallow else ""
                raise SuitewiseError(f"{name}: no such branch, tag or commit{advice}")
            commits.append(commit)
        merging = self.merging if other == "HEAD" else []
        base = self.start("merge-base", *commits, *merging).answer()
        if base is None:
            advice = " in this shallow clone; run `git fetch --unshallow`" * self.is_shallow
            raise SuitewiseError(f"{ref} and {other} have no commit in common{advice}")
        return base

    def submodule(self, folder: str) -> "Repository | None":
        """The repository that is checked out at `folder`, if one is."""
        if not os.path.lexists(os.path.join(folder, ".git")):
            return None
        own = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
        return self._ask(folder, {k: v for k, v in self._environment.items() if k not in own})

    def relative(self, path: str | os.PathLike[str]) -> str:
        """`path` as git names it. Outside the work tree it starts with `..`, on any drive."""
        path = os.path.abspath(path)
        if not is_within(path, self.top):
            path = os.path.realpath(path)
        name = relative(path, self.top).replace(os.sep, "/")
        return f"../{name}" if os.path.isabs(name) else name

    def absolute(self, name: bytes | str) -> str:
        """The path of a name that git printed."""
        return os.path.normpath(os.path.join(self.top, os.fsdecode(name)))
