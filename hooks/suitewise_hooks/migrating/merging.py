"""Adds to a config's text, and changes nothing that it says already."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from suitewise.files.jsonc import locations, parse_jsonc, plain_json
from suitewise.findings import Edit
from suitewise.fixing import apply_edits
from suitewise.source import Source, Span

_HELPERS = "assertionHelpers"


def new_text(config: Mapping[str, Any]) -> str:
    return json.dumps(config, indent=2, ensure_ascii=False) + "\n"


def lacking(config: Mapping[str, Any], own: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """What is left of `config` beside the project's `own`, whose entries win."""
    ids = {id for each in own for id in each.get("rules", ())}
    helpers: list[str] = next((each[_HELPERS] for each in reversed(own) if _HELPERS in each), [])
    more = [name for name in config.get(_HELPERS, ()) if name not in helpers]
    left = {
        **config,
        "rules": {id: value for id, value in config.get("rules", {}).items() if id not in ids},
        # A list that is written anew hides the one that is inherited.
        _HELPERS: more if not more or not own or _HELPERS in own[-1] else [*helpers, *more],
    }
    return {key: value for key, value in left.items() if value}


def merged(source: Source, more: Mapping[str, Any]) -> bytes:
    """Each addition goes first in its list or object, where it parts no comment from its entry."""
    text = source.data.decode()
    plain, own, offsets = plain_json(text), parse_jsonc(text), dict(locations(text))
    unit = next(iter(re.findall(r'^[ \t]+(?=")', plain, re.MULTILINE)), "  ")

    def insertion(after: int, value: Any, is_empty: bool, depth: int) -> Edit:
        opening = min(at for each in "{[" if (at := plain.find(each, after)) >= 0)
        lines = json.dumps(value, indent=unit, ensure_ascii=False).split("\n")[1:-1]
        added = "".join(f"\n{unit * depth}{line}" for line in lines)
        if is_empty:
            added += f"\n{unit * depth}" * (plain[opening + 1] in "}]")
        else:
            added += "," + f"\n{unit * (depth + 1)}" * (not plain[opening + 1].isspace())
        offset = len(text[: opening + 1].encode())
        return Edit(source.range(Span(offset, offset)), added)

    edits = [insertion(offsets[key,], more[key], not own[key], 1) for key in more if key in own]
    if new := {key: value for key, value in more.items() if key not in own}:
        edits.append(insertion(0, new, not own, 0))
    return apply_edits(source, edits)
