"""Runs commands in turns, and reports the median of each."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SUITEWISE = [str(Path(sys.executable).with_name("suitewise"))]
# An installed package has its bytecode.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
_ESLINT_CONFIG = """
import { createRequire } from 'node:module';
const require = createRequire(%s);
const plugin = require('eslint-plugin-playwright');
export default [{
  ...plugin.configs['flat/recommended'],
  files: ['**/*.{ts,tsx,js,jsx,mts,cts,mjs,cjs}'],
  languageOptions: { parser: require('typescript-eslint').parser },
}];
"""


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run_once(command, cwd):
    """Memory is the peak of the largest process."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, env=ENVIRONMENT, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        assert process.returncode in (0, 1), output.read().decode()[-2000:]
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def in_turns(commands, rounds):
    """`commands` maps a name to (command, folder). A first round warms the caches of the system."""
    runs = {name: [] for name in commands}
    for _ in range(rounds + 1):
        for name, (command, cwd) in commands.items():
            runs[name].append(run_once(command, cwd))
    return {
        name: Timing(*map(statistics.median, zip(*timings[1:], strict=True)))
        for name, timings in runs.items()
    }


def show(title, timings, baseline):
    print(f"\n{title}")
    for name, timing in timings.items():
        ratio = timing.seconds / timings[baseline].seconds
        print(
            f"  {name:<28}{timing.seconds:7.3f} s {ratio:6.2f} x {baseline}"
            f"{timing.cpu_seconds:8.3f} s CPU{timing.megabytes:6.0f} MB",
            flush=True,
        )


def peer_commands(node_modules, scratch):
    """eslint-plugin-playwright's recommended rules, and no others, under oxlint and ESLint."""
    node_modules = Path(node_modules).resolve()
    listing = "console.log(JSON.stringify(require('eslint-plugin-playwright').configs['flat/recommended'].rules))"
    rules = json.loads(subprocess.check_output(["node", "-e", listing], cwd=node_modules.parent))
    plugin = subprocess.check_output(
        ["node", "-p", "require.resolve('eslint-plugin-playwright')"],
        cwd=node_modules.parent,
        text=True,
    )
    oxlint = {
        "plugins": [],
        "categories": {"correctness": "off"},
        "jsPlugins": [{"name": "playwright", "specifier": plugin.strip()}],
        "rules": {name: level for name, level in rules.items() if name.startswith("playwright/")},
    }
    (scratch / "oxlint.json").write_text(json.dumps(oxlint))
    (scratch / "eslint.config.mjs").write_text(_ESLINT_CONFIG % json.dumps(f"{node_modules}/"))
    return {
        "oxlint": [
            node_modules / ".bin/oxlint",
            "--disable-nested-config",
            "-c",
            scratch / "oxlint.json",
        ],
        "ESLint": [node_modules / ".bin/eslint", "-c", scratch / "eslint.config.mjs"],
    }
