"""Times suitewise beside eslint-plugin-playwright, under oxlint and ESLint, on the same files.

    npm ci --prefix tests/benchmarks
    python -m tests.benchmarks.speed [CHECKOUT SUITE_FOLDER SPEC] [--only PART] [--beside PROGRAM]

With no checkout it generates one, with a suite of 80,000 lines. A checkout is cloned first and
never changed. The parts `audit` and `growth` always generate their suites.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from suitewise.config.lookup import CONFIG_NAMES
from suitewise.syntax.suffixes import is_script
from tests.benchmarks.generated_suite import helper_module, spec_with_helpers, write_suite
from tests.benchmarks.timing import SUITEWISE, in_turns, peer_commands, show
from tests.support.lsp import Editor
from tests.support.project import git, init_repository, write_files

PARTS = ("hook", "check", "edit", "audit", "growth")
# Between a result and the next key. A very fast typist leaves about this long.
TYPING_PAUSE = 0.04
IDENTITY = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com")
# It leaves every default rule on.
CONFIG = '{ "rules": { "WAIT-001": "error" } }\n'
AUDITED_SPECS = 5000


class Bench(NamedTuple):
    """What is timed in turns: builds of suitewise, and its peers, each by its name."""

    builds: dict[str, list]
    peers: dict[str, list]
    rounds: int

    def compare(self, title, ours, target, root):
        commands = {name: ([*command, *ours], root) for name, command in self.builds.items()}
        commands |= {name: ([*command, target], root) for name, command in self.peers.items()}
        show(title, in_turns(commands, self.rounds), "oxlint")


def commit_all(root):
    git(root, "add", "--all")
    git(root, *IDENTITY, "commit", "--quiet", "--allow-empty", "--message", "Prepare")


def lines_in(root, target):
    names = git(root, "ls-files", "-z", "--", target).stdout.split("\0")
    scripts = [name for name in names if is_script(name)]
    return len(scripts), sum((root / name).read_bytes().count(b"\n") for name in scripts)


def time_hook(root, spec, bench):
    files = git(root, "ls-files").stdout.count("\n")
    title = f"hook: {Path(spec).name}, {lines_in(root, spec)[1]:,} lines among {files:,} files"
    start = git(root, "rev-parse", "HEAD").stdout.strip()
    for suffix, added in (("", {}), (", with a config", {CONFIG_NAMES[0]: CONFIG})):
        commit_all(write_files(root, added))
        with (root / spec).open("ab") as file:
            file.write(b"\n// An edit that introduces nothing.\n")
        git(root, "add", "--", spec)
        bench.compare(title + suffix, ["hook"], spec, root)
        git(root, "reset", "--quiet", "--hard", start)


def time_check(root, suite, bench):
    files, lines = lines_in(root, suite)
    bench.compare(f"check: {files:,} scripts, {lines:,} lines", ["check", suite], suite, root)
    commands = {
        "the suite": [*SUITEWISE, "check", suite],
        "the whole checkout": [*SUITEWISE, "check"],
    }
    timings = in_turns({name: (command, root) for name, command in commands.items()}, bench.rounds)
    show(f"with the application: {lines_in(root, '.')[0]:,} scripts", timings, "the suite")


def time_edits(root, spec, edits, name, program):
    """Types into a line in the middle of the spec, or at its end, and waits for each result."""
    lines = (root / spec).read_text().split("\n")
    middle = next(
        n for n in range(len(lines) // 2, len(lines)) if lines[n].lstrip().startswith("await ")
    )
    print(f"\nedit to diagnostics: a spec of {len(lines):,} lines, {name}")
    with Editor(root, program=program) as editor:
        editor.open(root / spec)
        server = psutil.Process(editor.process.pid)
        for pace, at, pause, count in (
            ("typed in a test", middle, TYPING_PAUSE, 500),
            ("typed outside any test", len(lines), TYPING_PAUSE, 100),
            ("back to back", middle, 0, edits),
        ):
            latencies = []
            for edit in range(count):
                text = "\n".join([*lines[:at], f"const typed{edit} = 1;", *lines[at:]])
                time.sleep(pause)
                started = time.perf_counter()
                editor.change(root / spec, text)
                latencies.append((time.perf_counter() - started) * 1000)
                editor.received.clear()
            cuts = statistics.quantiles(latencies, n=100)
            print(
                f"  {count:,} edits {pace}: median {cuts[49]:.1f} ms, p95 {cuts[94]:.1f} ms,"
                f" p99 {cuts[98]:.1f} ms, then {server.memory_info().rss / 2**20:.0f} MB",
                flush=True,
            )


def time_audit(scratch, rounds, builds):
    root = write_suite(init_repository(scratch / "audited"), AUDITED_SPECS)
    commit_all(root)
    title = f"audit: {AUDITED_SPECS:,} specs, {lines_in(root, 'e2e')[1]:,} lines"
    for build, program in builds.items():
        commands = {name: ([*program, name], root) for name in ("check", "audit")}
        show(f"{title}, {build}", in_turns(commands, rounds), "check")


def time_growth(scratch, rounds):
    pairs = {
        "ten times the files": {"300 specs": (300, 120), "3,000 specs": (3000, 120)},
        "a file ten times as long": {"3,000 lines": (1, 3000), "30,000 lines": (1, 30_000)},
    }
    for title, sizes in pairs.items():
        commands = {
            name: ([*SUITEWISE, "check", "e2e/tests"], write_suite(scratch / name, *size))
            for name, size in sizes.items()
        }
        show(title, in_turns(commands, rounds), next(iter(sizes)))


def prepare(checkout, scratch):
    """The repository, its suite's folder, and the specs to stage."""
    root = scratch / "checkout"
    if checkout:
        git(scratch, "clone", "--quiet", Path(checkout[0]).resolve(), root)
        return root, checkout[1], checkout[2:]
    write_suite(init_repository(root), specs=160, lines=500, application_files=3000)
    with_helpers = "e2e/tests/helpers.spec.ts"
    write_files(root, {"e2e/helpers.ts": helper_module(2000), with_helpers: spec_with_helpers(500)})
    commit_all(root)
    return root, "e2e", ["e2e/tests/area0/flow0.spec.ts", with_helpers]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout", nargs="*", metavar="CHECKOUT SUITE_FOLDER SPEC")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--beside", metavar="PROGRAM", help="another build of suitewise")
    parser.add_argument("--node-modules", default=Path(__file__).with_name("node_modules"))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--edits", type=int, default=10_000)
    args = parser.parse_args()
    if len(args.checkout) not in (0, 3):
        parser.error("give a checkout, its suite's folder and one spec, or none of them")
    parts = args.only or PARTS
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        root, suite, specs = prepare(args.checkout, scratch)
        builds = {"suitewise": SUITEWISE} | ({"other build": [args.beside]} if args.beside else {})
        peers = peer_commands(args.node_modules, scratch) if {"hook", "check"} & {*parts} else {}
        if "hook" in parts:
            for spec in specs:
                time_hook(root, spec, Bench(builds, peers, args.rounds * 3))
        if "check" in parts:
            time_check(root, suite, Bench(builds, peers, args.rounds))
        if "edit" in parts:
            for name, program in builds.items():
                time_edits(root, specs[0], args.edits, name, program)
        if "audit" in parts:
            time_audit(scratch, args.rounds, builds)
        if "growth" in parts:
            time_growth(scratch, args.rounds)


if __name__ == "__main__":
    main()
