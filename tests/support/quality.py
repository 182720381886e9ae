"""Builds scenarios and quality values, and runs `suitewise quality` in this process."""

import contextlib
import io
import json
from typing import NamedTuple

from suitewise.quality.formula import Grades
from suitewise_hooks.main import run
from suitewise_rules import RULES

FOLDER = "tests/qa/scenarios"
IMPORT = "import { test, expect } from '@playwright/test';\n"


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def value(grades=(4, 4, 4, 3), note="Undo restores the item", **changes):
    grades = Grades(*grades)
    return {**grades._asdict(), "score": grades.score, "note": note, **changes}


def comment(*args, **changes):
    return f"// suitewise-quality {compact(value(*args, **changes))}\n"


def scenario(*steps, **header):
    """A step that is a string is a key press."""
    lines = [{"key": step} if isinstance(step, str) else step for step in steps]
    return "".join(f"{compact(line)}\n" for line in ({"scenario": "s", **header}, *lines))


def scenarios(files):
    return {f"{FOLDER}/{name}.jsonl": text for name, text in files.items()}


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code == 0, self.err
        header, *rows = (line.split("\t") for line in self.out.splitlines())
        return [dict(zip(header, row, strict=True)) for row in rows]

    def column(self, name):
        return [row[name] for row in self.rows]


def quality(folder, *args, terminal=False):
    out, err = io.StringIO(), io.StringIO()
    out.isatty = lambda: terminal
    with contextlib.chdir(folder), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = run(["quality", *map(str, args)])
    assert "internal error" not in err.getvalue()
    return Ran(code, out.getvalue(), err.getvalue())


QUALITY_RULES = [rule for rule in RULES if rule.dimension == "quality"]
