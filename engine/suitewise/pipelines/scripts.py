"""Tells which commands run Playwright's tests, directly or through a package.json script."""

import os
import re
from collections.abc import Iterable, Sequence

from suitewise.files.base import Files
from suitewise.files.manifests import Manifests, scripts
from suitewise.pipelines.model import Command, Tolerance
from suitewise.pipelines.shell import read_commands

_TEST_RUN = re.compile(
    r"(?:^|[\s/\[,])playwright(?:@\S+|/test(?:/cli\.js)?|/cli\.js)?,? test(?![\w:-])"
)
# These make it a listing or a recording, which has no verdict to lose.
_NO_VERDICT = re.compile(r"\s(?:--list|--help|--update-snapshots(?![= ]none)|-u)(?![\w-])")
_NEVER_RUN_TESTS = frozenset(("echo", "printf", "grep", "pkill", "pgrep", "git", "gh"))
_MANAGERS = frozenset(("npm", "yarn", "pnpm", "bun"))
_FOLDER_OPTIONS = frozenset(("--prefix", "--cwd", "--dir", "-C"))
_PACKAGE_OPTIONS = frozenset(("--filter", "-F", "--workspace", "-w", "workspace"))
_SEVERAL_PACKAGES = frozenset(("--workspaces", "-ws", "--recursive", "-r"))
# With no list, pnpm takes any package below. A wrong place does no harm: the name must match.
_USUAL_MEMBERS = ("*", "apps/*", "packages/*")
_MOST_SCRIPTS = 8
_LONGEST_PATH = 1024


class Scripts:
    """Marks the commands that run Playwright, looking into the scripts of package.json.

    `top` is the folder in which a job starts. A script that is not where its command seems to
    run is looked for in `packages`, for a reader who would rather guess than miss a run.
    """

    def __init__(self, files: Files, top: str, packages: Sequence[str]) -> None:
        self._top = top
        self._packages = packages
        self._manifests = Manifests(files)
        self._scripts: dict[tuple[str | None, str, int], tuple[Command, ...]] = {}

    def marked(self, commands: Iterable[Command], folder: str = "") -> tuple[Command, ...]:
        """The commands of one shell that starts in `folder`, with `runs_playwright` set."""
        return self._marked(commands, _moved(self._top, folder), _MOST_SCRIPTS)

    def _marked(
        self, commands: Iterable[Command], folder: str | None, depth: int
    ) -> tuple[Command, ...]:
        marked = []
        for command in commands:
            words = command.words
            if words[0] in ("cd", "pushd", "popd"):
                folder = _moved(folder, words[1] if len(words) == 2 else "$HOME")
            elif words[0] not in _NEVER_RUN_TESTS:
                command = self._marked_one(command, folder, depth)
            marked.append(command)
        return tuple(marked)

    def _marked_one(self, command: Command, folder: str | None, depth: int) -> Command:
        text = " ".join(command.words)
        if run := _TEST_RUN.search(text):
            return command._replace(runs_playwright=not _NO_VERDICT.search(text, run.end()))
        folder, name = self._script_called(command.words, folder)
        script = self._script(folder, name, depth) if name and depth else ()
        # Flat and each once, so that scripts which call each other do not multiply.
        behind = (one._replace(behind=()) for each in script for one in (each, *each.behind))
        command = command._replace(behind=tuple(dict.fromkeys(behind)))
        # The script's last test run, since an earlier one may be a first attempt.
        inner = next((each for each in reversed(script) if each.runs_playwright), None)
        if inner is None or _NO_VERDICT.search(text):
            return command
        tolerance = command.tolerance
        if inner.tolerance and not tolerance:
            tolerance = Tolerance(command.start, command.end, inner.tolerance.words, name)
        return command._replace(runs_playwright=True, tolerance=tolerance)

    def _script(self, folder: str | None, name: str, depth: int) -> tuple[Command, ...]:
        key = folder, name, depth
        if key not in self._scripts:
            self._scripts[key] = ()
            for home in filter(None, (folder, *self._packages)):
                if text := scripts(self._manifests.read(home)).get(name):
                    commands = read_commands(text.encode(errors="replace"))
                    self._scripts[key] = self._marked(commands, home, depth - 1)
                    break
        return self._scripts[key]

    def _script_called(self, words: Sequence[str], folder: str | None) -> tuple[str | None, str]:
        """The folder and the script that `npm run e2e` and its kin name."""
        at = next((index for index, word in enumerate(words) if word in _MANAGERS), None)
        if at is None:
            return None, ""
        folder = None if "docker" in words[:at] else folder
        manager, plain = words[at], list[str]()
        rest = iter(words[at + 1 :])
        for word in rest:
            option, _, value = word.partition("=")
            # Only npm reads its own options after the script's name.
            if word == "--" or (plain and plain[-1] != "run" and manager != "npm"):
                break
            if option in _SEVERAL_PACKAGES or (option, manager) == ("-w", "pnpm"):
                folder = None
            elif option in _FOLDER_OPTIONS:
                folder = _moved(folder, value or next(rest, "$"))
            elif option in _PACKAGE_OPTIONS:
                folder = folder and self._member(folder, value or next(rest, "$"))
            elif not word.startswith("-"):
                plain.append(word)
        if plain[:1] in (["run"], ["run-script"]):
            return folder, "".join(plain[1:2])
        name = "".join(plain[:1])
        # `npm e2e` is no command, and `bun test` is Bun's own test runner.
        if manager == "npm":
            return folder, "test" if name in ("test", "t") else ""
        return folder, "" if (manager, name) == ("bun", "test") else name

    def _member(self, top: str, name: str) -> str | None:
        """The folder of the workspace member with this path or name."""
        by_path = os.path.normpath(os.path.join(top, name))
        if self._manifests.read(by_path):
            return by_path
        return self._manifests.members(top, _USUAL_MEMBERS).get(name)


def _moved(folder: str | None, step: str) -> str | None:
    """None once the folder is not known."""
    if folder is None or step.startswith(("/", "~", "-")) or "$" in step or "<<" in step:
        return None
    moved = os.path.normpath(os.path.join(folder, step))
    return moved if len(moved) <= _LONGEST_PATH else None
