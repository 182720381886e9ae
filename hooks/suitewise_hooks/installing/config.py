"""Adds our hook to the text of a `.pre-commit-config.yaml`, by insertion alone.

A round trip through ruamel.yaml would be shorter, but it rewrote the user's own lines in 2 of 6
real configs and in 6 of the 18 layouts of our tests, once dropping a comment.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from suitewise.errors import SuitewiseError

CONFIG_NAME = ".pre-commit-config.yaml"
# The same as in .pre-commit-hooks.yaml, which gives the reasons.
FILES = (
    r"(?i)\.([cm]?[jt]s|[jt]sx|jsonl|feature|ya?ml)$|(docker|container|jenkins)file[^/]*$"
    r"|(suitewise|qaiq)\.config\.json$"
)
_HOOK_LINES = (
    "id: suitewise",
    "name: suitewise",
    "entry: suitewise hook",
    "args: [--]",
    "language: system",
    f"files: '{FILES}'",
    "types: []",
    "require_serial: true",
    "always_run: true",
    "verbose: true",
    "stages: [pre-commit, pre-merge-commit, pre-push, manual]",
)
_ENTRY = {"repo": "local", "hooks": [yaml.safe_load("\n".join(_HOOK_LINES))]}
_OUR_IDS = ("suitewise", "suitewise-all")
_DASH = re.compile(r"(?<![^\r\n])( *)-( *)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")


def parse(text: str) -> dict[str, Any]:
    try:
        config = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        where = f":{mark.line + 1}" if mark else ""
        cause = problem or str(error).partition("\n")[0]
        raise SuitewiseError(f"{CONFIG_NAME}{where}: not valid YAML: {cause}") from None
    if isinstance(config, list):
        raise SuitewiseError(f"{CONFIG_NAME} is in an old format: run `pre-commit migrate-config`")
    config = {} if config is None else config
    if not isinstance(config, dict) or not isinstance(config.get("repos"), list | None):
        raise SuitewiseError(f"{CONFIG_NAME}: expected a mapping with a list under `repos`")
    return config


def repositories(config: dict[str, Any]) -> list[dict[str, Any]]:
    return [entry for entry in config.get("repos") or () if isinstance(entry, dict)]


def has_hook(config: dict[str, Any]) -> bool:
    return any(
        hook.get("id") in _OUR_IDS or calls_hook(hook.get("entry"))
        for entry in repositories(config)
        if isinstance(entry.get("hooks"), list)
        for hook in entry["hooks"]
        if isinstance(hook, dict)
    )


def calls_hook(commands: object) -> bool:
    """Whether a script or a command runs the hook on commits, other than in a comment."""
    pattern = r"(?m)^[^#\n]*\bsuitewise['\"]? +hook\b(?!.*--pre-push)"
    return isinstance(commands, str) and re.search(pattern, commands) is not None


def with_hook(text: str, newline: str) -> str:
    """The first way of adding the entry that reads back as the old config plus that entry."""
    config = parse(text)
    repos = config.get("repos") or []
    for start, end, addition in _insertions(text):
        changed = text[:start] + addition.replace("\n", newline) + text[end:]
        try:
            found = parse(changed)
            if found in ({**config, "repos": new} for new in ([*repos, _ENTRY], [_ENTRY, *repos])):
                return changed
        except (SuitewiseError, RecursionError):
            continue
    raise SuitewiseError(
        f"{CONFIG_NAME} is laid out in a way that cannot be added to safely;"
        " add a local hook with the entry `suitewise hook` by hand"
    )


def _insertions(text: str) -> Iterator[tuple[int, int, str]]:
    """The ways to add the entry, best first, each as a span and the text that replaces it."""
    root = yaml.compose(text, yaml.SafeLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    key, value = next((pair for pair in reversed(pairs) if pair[0].value == "repos"), (None, None))
    flow = json.dumps(_ENTRY)
    if key is None or value is None:
        if isinstance(root, yaml.MappingNode) and root.flow_style:
            at = text.index("{", root.start_mark.index) + 1
            yield at, at, f'"repos": [{flow}]' + ", " * bool(pairs)
        indent = pairs[0][0].start_mark.column if pairs else 0
        block = f"{' ' * indent}repos:\n{_block(indent + 2, 2, 2)}"
        yield lines_at(text, len(text), block)
        if pairs:
            yield lines_at(text, pairs[0][0].start_mark.index - indent, block)
    elif isinstance(value, yaml.ScalarNode):
        # `repos:` with nothing after it. A spelled-out null is the one thing that has to go.
        if value.value:
            yield value.start_mark.index, value.end_mark.index, f"[{flow}]"
        below = key.end_mark.index + len(_LINE.findall(text, key.end_mark.index)[0])
        yield lines_at(text, below, _block(key.start_mark.column + 2, 2, 2))
    elif value.flow_style:
        if value.value:
            yield value.value[-1].end_mark.index, value.value[-1].end_mark.index, f", {flow}"
        at = text.index("[", value.start_mark.index) + 1
        yield at, at, flow + ", " * bool(value.value)
    elif dash := _DASH.search(text, key.end_mark.index):
        indent, width = len(dash[1]), max(2, len(dash[2]) + 1)
        block = _block(indent, width, indent - key.start_mark.column)
        # A list ends at whatever comes next. Comments that are no deeper than it belong to that.
        lines = _LINE.findall(text, 0, value.end_mark.index)
        while not lines[-1].strip() or re.match(f" {{0,{indent}}}#", lines[-1]):
            lines.pop()
        yield lines_at(text, sum(map(len, lines)), block)
        yield lines_at(text, dash.start(), block)


def _block(indent: int, width: int, nested: int) -> str:
    """`width` is from a dash to its item's text, and `nested` from a key to its list's dashes."""
    dash, inner = "-".ljust(width), " " * (indent + width + nested)
    first, *rest = _HOOK_LINES
    lines = [
        f"{' ' * indent}{dash}repo: local",
        f"{' ' * (indent + width)}hooks:",
        f"{inner}{dash}{first}",
        *(f"{inner}{' ' * width}{line}" for line in rest),
    ]
    return "".join(f"{line}\n" for line in lines)


def lines_at(text: str, at: int, lines: str) -> tuple[int, int, str]:
    """An insertion of whole lines, also after a last line that has no end."""
    starts_line = at == 0 or text[at - 1] in "\r\n"
    return at, at, lines if starts_line else f"\n{lines}"
