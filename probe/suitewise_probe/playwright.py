"""Starts the project's own `playwright test` with the preload, and stops it cleanly."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from suitewise.errors import SuitewiseError
from suitewise.masking import Mask

Event = dict[str, Any]

_PRELOAD = Path(__file__).with_name("preload")
_RESOLVE = """
for (const name of ['@playwright/test', 'playwright/test']) try {
  const entry = require.resolve(name, { paths: [process.argv[1]] });
  console.log(require('path').join(entry, '../cli.js') + '\\n' + entry);
  break;
} catch {}
"""
# These come after the user's own arguments, and so win.
_OVERRIDES = (
    *("--retries=0", "--repeat-each=1", "--max-failures=0", "--global-timeout=0"),
    *("--trace=off", "--update-snapshots=none", "--pass-with-no-tests"),
)
_SECONDS_TO_STOP = 20
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_QUERY = re.compile(r"(://[^\s?#]*)[?#]\S*")


class PlaywrightFailed(SuitewiseError):
    """Playwright did not get as far as the tests."""


class Run(NamedTuple):
    """One run of Playwright. `stopped` says why it ended early: "budget" or "interrupt"."""

    events: list[Event]
    stopped: str | None = None


class Playwright:
    """The test runner that a config would use. `arguments` are the user's, meant from `folder`."""

    def __init__(self, config: str, folder: str, arguments: Sequence[str]) -> None:
        self._config, self._folder, self._arguments = config, folder, arguments
        node = shutil.which("node")
        if node is None:
            raise SuitewiseError("probe runs the tests with Node.js, and `node` is not on PATH")
        self._node = node
        command = [node, "-e", _RESOLVE, os.path.dirname(config)]
        found = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
        if found.returncode:
            raise SuitewiseError(f"node does not start: {_cause_in(found.stderr)}")
        if not found.stdout:
            raise SuitewiseError(
                f"{config}: @playwright/test is not installed for it; install the project's"
                " dependencies first"
            )
        self._program, self._entry = found.stdout.splitlines()[-2:]

    def list(self, files: Iterable[str]) -> Run:
        return self._start([*map(_pattern, files), "--list"], {}, {}, None, lambda _: None)

    def run(
        self,
        places: Iterable[tuple[str, int]],
        plan: Mapping[str, object],
        sources: Mapping[str, bytes],
        deadline: float | None,
        progress: Callable[[int], None],
    ) -> Run:
        """Runs the tests at these lines, with `sources` in place of some files."""
        filters = [f"{_pattern(path)}:{line}" for path, line in dict.fromkeys(places)]
        return self._start(filters, plan, sources, deadline, progress)

    def _start(
        self,
        filters: Sequence[str],
        plan: Mapping[str, object],
        sources: Mapping[str, bytes],
        deadline: float | None,
        progress: Callable[[int], None],
    ) -> Run:
        with tempfile.TemporaryDirectory(prefix="suitewise-", ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            copies = {path: scratch / f"source-{number}" for number, path in enumerate(sources)}
            for path, copy in copies.items():
                copy.write_bytes(sources[path])
            whole = {"orders": {}, **plan, "playwright": self._entry, "events": name}
            (scratch / "plan").write_text(json.dumps({**whole, "sources": copies}, default=str))
            command = [
                *(self._node, "--require", _PRELOAD / "index.cjs", self._program, "test"),
                *(*filters, f"--config={self._config}", *self._arguments, *_OVERRIDES),
                *(f"--reporter={_PRELOAD / 'reporter.cjs'}", f"--output={scratch / 'results'}"),
            ]
            environment = {**os.environ, "SUITEWISE_PLAN": str(scratch / "plan")}
            environment.pop("SUITEWISE_STARTED", None)
            with (scratch / "output").open("wb") as output:
                # In a session of its own, Ctrl-C reaches it once, by way of `_stop`.
                process = subprocess.Popen(
                    list(map(str, command)),
                    cwd=self._folder,
                    env=environment,
                    stdin=subprocess.PIPE,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            try:
                stopped = _wait(process, deadline, lambda: progress(_results_in(scratch, process)))
            finally:
                _stop(process)
            events = list(_events_in(scratch))
            if process.returncode and not stopped:
                self._require_results(events, (scratch / "output").read_text("utf-8", "replace"))
            return Run(events, stopped)

    def _require_results(self, events: Sequence[Event], output: str) -> None:
        if not any(event["type"] == "result" for event in events):
            errors = (event["message"] for event in events if event["type"] == "error")
            cause = first_line(next(errors, "")) or _cause_in(output)
            raise PlaywrightFailed(f"{self._config}: Playwright did not run the tests: {cause}")


def first_line(message: str) -> str:
    """Of one of Playwright's errors, with no colours, queries or passwords."""
    line = _COLOUR.sub("", message).strip().partition("\n")[0].removeprefix("Error: ")
    return Mask()(_QUERY.sub(r"\1", line))[:300]


def _cause_in(output: str) -> str:
    lines = _COLOUR.sub("", output).strip().splitlines()
    errors = (line for line in lines if re.match(r"\w*[Ee]rror\b", line))
    return first_line(next(errors, lines[0] if lines else "it ended without a word"))


def _pattern(path: str) -> str:
    """Playwright reads the name of a file as a regular expression."""
    return re.sub(r"[^\w/]", lambda sign: f"\\{sign[0]}", path.replace(os.sep, "/")) + "$"


def _wait(
    process: "subprocess.Popen[bytes]", deadline: float | None, tick: Callable[[], None]
) -> str | None:
    try:
        while deadline is None or monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
                return None
            tick()
    except KeyboardInterrupt:
        return "interrupt"
    return "budget"


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Only Playwright knows its browsers and servers, so it is asked to end them, never killed
    at once. A second Ctrl-C changes nothing about that."""
    assert process.stdin
    process.stdin.close()
    end = monotonic() + _SECONDS_TO_STOP
    while process.poll() is None:
        with suppress(KeyboardInterrupt, subprocess.TimeoutExpired):
            process.wait(0.25)
        if monotonic() > end:
            process.kill()


def _results_in(scratch: Path, process: "subprocess.Popen[bytes]") -> int:
    log = scratch / f"{process.pid}.jsonl"
    return log.read_bytes().count(b'{"type":"result"') if log.exists() else 0


def _events_in(scratch: Path) -> Iterator[Event]:
    for log in scratch.glob("*.jsonl"):
        for line in log.read_bytes().split(b"\n"):
            # A worker that was stopped may leave half a line.
            with suppress(ValueError):
                yield json.loads(line)
