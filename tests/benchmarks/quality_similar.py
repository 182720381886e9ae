"""Times `suitewise quality similar` on generated suites, each with near-duplicates planted in it.

python -m tests.benchmarks.quality_similar [TESTS]
"""

import random
import resource
import sys
import tempfile
import time

from tests.support.project import run_cli, write_files
from tests.support.quality import IMPORT, scenario

SET_UP = range(20)
SHAPES = {
    "few steps in common": lambda r, n: r.sample(range(50_000), r.randint(10, 30)),
    "the same first 20 steps": lambda r, n: [*SET_UP, *r.sample(range(100, 5000), r.randint(2, 5))],
    "all steps from 100": lambda r, n: r.sample(range(100), r.randint(10, 30)),
    "all one value apart": lambda r, n: [*SET_UP, 100 + 2 * n],
}
PER_FILE = 20


def as_scenarios(tests):
    def step(k):
        return {"expect": {"entry": f"item {k}"}} if k % 2 else {"click": {"name": f"button {k}"}}

    files = {
        f"scenarios/f{n // 50}/s{n}.jsonl": scenario(*map(step, steps))
        for n, steps in enumerate(tests)
    }
    return files, [path.removeprefix("scenarios/") for path in files]


def as_specs(tests):
    def step(k):
        locator = f"page.getByText('item {k}')"
        return f"await expect({locator}).toBeVisible();" if k % 2 else f"await {locator}.click();"

    files, names = {}, []
    for n, steps in enumerate(tests):
        path = f"e2e/s{n // PER_FILE}.spec.ts"
        body = " ".join(map(step, steps))
        files[path] = (
            files.get(path, IMPORT) + f"test('t{n}', async ({{ page }}) => {{ {body} }});\n"
        )
        names.append(f"{path}:{n % PER_FILE + 2}")
    return files, names


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main(count=5000):
    planted = range(1, count, 100)
    for shape, steps_of in SHAPES.items():
        chance = random.Random(1)
        tests = [steps_of(chance, n) for n in range(count)]
        for n in planted:
            tests[n] = [*tests[n - 1], 10**6 + n]
        for written in (as_scenarios, as_specs):
            files, names = written(tests)
            with tempfile.TemporaryDirectory() as root:
                write_files(root, files)
                before, start = cpu_seconds(), time.monotonic()
                done = run_cli("quality", "similar", cwd=root, timeout=None)
                seconds, cpu = time.monotonic() - start, cpu_seconds() - before
            pairs = {tuple(row.split("\t")[2:4]) for row in done.stdout.splitlines()[1:]}
            found = sum((names[n - 1], names[n]) in pairs for n in planted)
            print(
                f"{shape:<25}{written.__name__:<14}{seconds:5.1f} s ({cpu:.1f} s of CPU) {len(pairs):7,} pairs, {found} of {len(planted)} planted"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
