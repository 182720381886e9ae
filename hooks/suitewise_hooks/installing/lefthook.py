"""Adds our command to the text of a lefthook config, by insertion alone."""

import json
import tomllib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import yaml

from suitewise.files.jsonc import parse_jsonc, plain_json
from suitewise_hooks.installing.config import lines_at

_KEYS = ("pre-commit", "commands", "suitewise", "run")
_READERS: dict[str, Callable[[str], Any]] = {
    ".toml": tomllib.loads,
    ".json": json.loads,
    ".jsonc": parse_jsonc,
}


def entry(suffix: str, command: str) -> str:
    """What a person would add to a config of this kind."""
    if suffix == ".toml":
        return f"[{'.'.join(_KEYS[:-1])}]\n{_KEYS[-1]} = {json.dumps(command)}"
    is_json = suffix in _READERS
    return _flow(_KEYS, command) if is_json else _block(_KEYS, command, 0).rstrip()


def with_command(text: str, newline: str, command: str, suffix: str) -> str | None:
    """The first way of adding it that reads back as the old config plus the command."""
    read = _READERS.get(suffix, yaml.safe_load)
    try:
        wanted = _merged(read(text), _KEYS, command)
        insertions = list(
            _insertions(plain_json(text) if suffix == ".jsonc" else text, command, suffix)
        )
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    for start, end, addition in insertions:
        changed = text[:start] + addition.replace("\n", newline) + text[end:]
        try:
            if read(changed) == wanted:
                return changed
        except (yaml.YAMLError, ValueError, RecursionError):
            continue
    return None


def _merged(config: object, keys: Sequence[str], command: str) -> object:
    if not keys and config is None:
        return command
    if not keys or not isinstance(config, dict | None):
        raise ValueError("something else stands in its place")
    return {**(config or {}), keys[0]: _merged((config or {}).get(keys[0]), keys[1:], command)}


def _insertions(text: str, command: str, suffix: str) -> Iterator[tuple[int, int, str]]:
    if suffix == ".toml":
        yield lines_at(
            text, len(text), f"\n{entry(suffix, command)}\n".removeprefix("\n" * (not text))
        )
        return
    # JSON is YAML, once its tabs are spaces.
    node = yaml.compose(text.replace("\t", " "), yaml.SafeLoader)
    keys, parent = list(_KEYS), None
    while isinstance(node, yaml.MappingNode):
        pair = next((pair for pair in node.value if pair[0].value == keys[0]), None)
        if pair is None:
            break
        (parent, node), keys = pair, keys[1:]
    if isinstance(node, yaml.MappingNode) and node.flow_style:
        at = text.index("{", node.start_mark.index) + 1
        yield at, at, _flow(keys, command) + "," * bool(node.value)
    elif parent is None:
        yield lines_at(text, len(text), _block(keys, command, 0))
    else:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        indent = pairs[0][0].start_mark.column if pairs else parent.start_mark.column + 2
        below = text.find("\n", parent.end_mark.index) + 1 or len(text)
        yield lines_at(
            text, below, _block(keys, command, indent, indent - parent.start_mark.column)
        )


def _block(keys: Sequence[str], command: str, indent: int, step: int = 2) -> str:
    lines = [f"{' ' * (indent + step * depth)}{key}:" for depth, key in enumerate(keys)]
    return "\n".join(lines) + f" {command}\n"


def _flow(keys: Sequence[str], command: str) -> str:
    return json.dumps(_merged(None, keys, command))[1:-1]
