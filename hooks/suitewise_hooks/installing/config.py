"""Adds our hook to the text of a `.pre-commit-config.yaml`, by insertion alone."""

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
    "stages: [pre-commit, pre-merge-commit, pre-push, manual]",
)
_ENTRY = {"repo": "local", "hooks": [yaml.safe_load("\n".join(_HOOK_LINES))]}
_OUR_IDS = ("suitewise", "suitewise-all")
_DASH = re.compile(r"(?<![^\r\n])( *)-( *)")
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")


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
    """Whether a script or a command runs the hook, other than in a comment."""
    pattern = r"(?m)^[^#\n]*\bsuitewise['\"]? +hook\b"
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
    events = [event for event in yaml.parse(text) if not isinstance(event, _FRAMING)]
    root = events[0] if events else None
    key, value = _repos(events)
    flow = json.dumps(_ENTRY)
    if isinstance(root, yaml.MappingStartEvent) and root.flow_style and key is None:
        yield _end(root), _end(root), f'"repos": [{flow}]' + ", " * (len(events) > 2)
    elif key is None:
        indent = _mark(events[1]).column if len(events) > 1 else 0
        block = f"{' ' * indent}repos:\n{_block(indent + 2, 2, 2)}"
        yield _lines_at(text, len(text), block)
        if len(events) > 1:
            yield _lines_at(text, _mark(events[1]).index - indent, block)
    elif isinstance(value[0], yaml.ScalarEvent):
        # `repos:` with nothing after it. A spelled-out null is the one thing that has to go.
        if value[0].value:
            yield _mark(value[0]).index, _end(value[0]), f"[{flow}]"
        yield _lines_at(text, _next_line(text, _end(key)), _block(_mark(key).column + 2, 2, 2))
    elif isinstance(value[0], yaml.SequenceStartEvent) and value[0].flow_style:
        yield _end(value[-2]), _end(value[-2]), ", " * (len(value) > 2) + flow
    elif dash := _DASH.search(text, _end(key)):
        indent, width = len(dash[1]), max(2, len(dash[2]) + 1)
        block = _block(indent, width, indent - _mark(key).column)
        # The event that closes a block lies at whatever comes next, past any comments.
        last = max(_end(event) for event in value if _end(event) > _mark(event).index)
        at = last if text[last - 1] in "\r\n" else _next_line(text, last)
        comments = re.compile(rf"(?: {{{indent + 1},}}#[^\r\n]*(?:\r\n|\r|\n|\Z))*").match(text, at)
        yield _lines_at(text, comments.end() if comments else at, block)
        yield _lines_at(text, dash.start(), block)


_FRAMING = (
    yaml.StreamStartEvent,
    yaml.StreamEndEvent,
    yaml.DocumentStartEvent,
    yaml.DocumentEndEvent,
)


def _repos(events: list[yaml.Event]) -> tuple[yaml.Event | None, list[yaml.Event]]:
    """The top-level key `repos`, and the events of its value."""
    nodes: list[list[yaml.Event]] = []
    depth = 0
    for event in events[1:-1]:
        if depth == 0:
            nodes.append([])
        nodes[-1].append(event)
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
    for key, value in reversed(list(zip(nodes[::2], nodes[1::2], strict=True))):
        if isinstance(key[0], yaml.ScalarEvent) and key[0].value == "repos":
            return key[0], value
    return None, []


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


def _lines_at(text: str, at: int, lines: str) -> tuple[int, int, str]:
    starts_line = at == 0 or text[at - 1] in "\r\n"
    return at, at, lines if starts_line else f"\n{lines}"


def _next_line(text: str, at: int) -> int:
    found = _LINE_END.search(text, at)
    return found.end() if found else len(text)


def _mark(event: yaml.Event) -> Any:
    return event.start_mark


def _end(event: Any) -> int:
    return int(event.end_mark.index)
