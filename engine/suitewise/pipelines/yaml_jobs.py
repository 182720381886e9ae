"""Where each CI system keeps its jobs, steps and scripts."""

import re
from collections.abc import Callable, Iterator

from suitewise import wordlists
from suitewise.pipelines.model import Job, Step, Tolerance
from suitewise.pipelines.systems import System
from suitewise.pipelines.yaml_shell import ShellReader, tolerance
from suitewise.pipelines.yaml_tree import MISSING, Node, Tree

_OUTCOME = re.compile(
    r"""\b(steps|needs|dependencies)(?:\.|\[['"])([\w*-]+)(?:['"]\])?\.(?:outcome|result|outputs)"""
)
_GITLAB_SETTINGS = frozenset(("default", "include", "stages", "variables", "workflow", "spec"))
_MOST_PARENTS = 50


def _github(tree: Tree, shell: ShellReader) -> Iterator[Job]:
    checked = _outcomes_read(tree)
    for root in tree.roots:
        # A composite action is one job, under `runs`.
        for name, job in (*root["jobs"].pairs.values(), *filter(None, [root.pair("runs")])):
            defaults = job["defaults"]["run"], root["defaults"]["run"]
            is_posix = job["runs-on"].text.startswith(("ubuntu", "macos"))
            steps = []
            for step in shell.flattened(job["steps"]):
                folder, kind = (
                    _first(key, step, *defaults) for key in ("working-directory", "shell")
                )
                # Only a shell that is named `bash` gets `-o pipefail`.
                commands = shell.commands(step["run"], folder.text, is_posix and not kind)
                is_checked = not checked.isdisjoint({("steps", step["id"].text), ("steps", "*")})
                judges = bool(wordlists.JUDGING_ACTIONS.search(step["uses"].text))
                steps.append(
                    Step(commands, tolerance(step, "continue-on-error"), is_checked, judges)
                )
            is_checked = not checked.isdisjoint({("needs", name.text), ("needs", "*")})
            allowed = tolerance(job, "continue-on-error")
            yield Job(name, tuple(steps), allowed, is_checked)


def _gitlab(tree: Tree, shell: ShellReader) -> Iterator[Job]:
    for root in tree.roots:
        for name, job in root.pairs.values():
            if name.text.startswith(".") or name.text in _GITLAB_SETTINGS or not job.pairs:
                continue
            chain = [job]
            for link in chain:
                parents = reversed(link["extends"].listed()[:_MOST_PARENTS])
                chain += (root[parent.text] for parent in parents if len(chain) < _MOST_PARENTS)
            script = Node()
            script.items = [_first("before_script", *chain, root["default"], root)]
            script.items.append(_first("script", *chain))
            allowed = tolerance(
                next((one for one in chain if one["allow_failure"]), job), "allow_failure"
            )
            # A manual job is optional by design, and `rules` can set the key for themselves.
            rules = shell.flattened(_first("rules", *chain))
            if _first("when", *chain).text == "manual" or any(
                rule["allow_failure"] or rule["when"].text == "manual" for rule in rules
            ):
                allowed = None
            yield Job(name, (Step(shell.commands(script)),), allowed)


def _azure(tree: Tree, shell: ShellReader) -> Iterator[Job]:
    checked = _outcomes_read(tree)
    asks_status = b"SucceededWithIssues" in shell.data
    for job in _having("steps", tree):
        steps = []
        for step in shell.flattened(job["steps"]):
            inputs = step["inputs"]
            folder = _first("workingDirectory", step, inputs).text
            script = _any(step, "script", "bash", "pwsh", "powershell") or inputs["script"]
            allowed = tolerance(step, "continueOnError")
            judges = tolerance(inputs, "failTaskOnFailedTests") is not None
            steps.append(Step(shell.commands(script, folder), allowed, asks_status, judges))
        name = _any(job, "job", "deployment").text
        is_checked = asks_status or ("dependencies", name) in checked
        yield Job(job, tuple(steps), tolerance(job, "continueOnError"), is_checked)


def _circleci(tree: Tree, shell: ShellReader) -> Iterator[Job]:
    for root in tree.roots:
        for name, job in (*root["jobs"].pairs.values(), *root["commands"].pairs.values()):
            runs = (step["run"] for step in shell.flattened(job["steps"]))
            steps = (
                Step(shell.commands(run["command"] or run, run["working_directory"].text))
                for run in runs
            )
            yield Job(name, tuple(steps))


def _bitbucket(tree: Tree, shell: ShellReader) -> Iterator[Job]:
    for job in _having("script", tree):
        strategy = job["on-fail"]["strategy"]
        ignored = Tolerance(strategy.start, strategy.end, "strategy: ignore")
        steps = (Step(shell.commands(job["script"])),)
        yield Job(job, steps, ignored if strategy.text == "ignore" else None)


def _buildkite(tree: Tree, shell: ShellReader) -> Iterator[Job]:
    asks_outcome = b"step get" in shell.data
    for job in tree.nodes:
        if job.pairs and (script := _any(job, "command", "commands")):
            steps = (Step(shell.commands(script)),)
            yield Job(job, steps, tolerance(job, "soft_fail"), asks_outcome)


def _compose(tree: Tree, shell: ShellReader) -> Iterator[Job]:
    for root in tree.roots:
        for name, service in root["services"].pairs.values():
            # In a container the folder is unknown. Of a list, the script of `sh -c` comes last.
            scripts = service["command"].listed()[-1:]
            steps = tuple(Step(shell.commands(script, "/")) for script in scripts)
            yield Job(name, steps)


def _outcomes_read(tree: Tree) -> set[tuple[str, str]]:
    found = {(one[1], one[2]) for node in tree.scalars for one in _OUTCOME.finditer(node.text)}
    whole = re.findall(rb"(?i)toJSON\(\s*(steps|needs)\b", tree.source.data)
    return found | {(context.decode(), "*") for context in whole}


def _having(key: str, tree: Tree) -> Iterator[Node]:
    return (node for node in tree.nodes if node.pairs and node[key].items)


def _first(key: str, *nodes: Node) -> Node:
    return next(filter(None, (node[key] for node in nodes)), MISSING)


def _any(node: Node, *keys: str) -> Node:
    return next(filter(None, (node[key] for key in keys)), MISSING)


JOB_READERS: dict[System, Callable[[Tree, ShellReader], Iterator[Job]]] = {
    System.GITHUB: _github,
    System.GITLAB: _gitlab,
    System.AZURE: _azure,
    System.CIRCLECI: _circleci,
    System.BITBUCKET: _bitbucket,
    System.BUILDKITE: _buildkite,
    System.COMPOSE: _compose,
}
