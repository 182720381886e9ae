"""Turns a record of evidence into a versioned JSON file, and back.

A record is a `NamedTuple` of texts, numbers, records, tuples of one kind and optional ones. A field
with a default may be added at any time; any other change needs a new `VERSION`.
"""

import json
import os
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from suitewise.errors import Unreadable
from suitewise.runs.store import path_of

VERSION = 1
MOST_BYTES = 64 * 1024 * 1024

_Record = TypeVar("_Record")
_fields = cache(get_type_hints)


def decode(data: bytes, record: type[_Record]) -> _Record:
    """Raises `Unreadable`. Pydantic would do, but would double the time of the hook."""
    try:
        document = json.loads(data)
        if _typed(document["format"], int) > VERSION:
            raise Unreadable("this evidence is from a newer suitewise; upgrade to read it")
        found: _Record = _typed(document, record)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Unreadable("this evidence is damaged; restore it, or delete it") from None
    return found


def save(folder: str, name: str, record: Any) -> None:
    """Replaces a file of the store in one go. Raises `SuitewiseError`."""
    from suitewise.files.atomic import replace_file

    path, ignore = path_of(folder, name), path_of(folder, ".gitignore")
    if not os.path.lexists(ignore):
        replace_file(ignore, b"*\n")
    replace_file(path, json.dumps({"format": VERSION, **_plain(record)}, indent=1).encode() + b"\n")


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items() if each is not None}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _typed(value: Any, kind: Any) -> Any:
    if type(value) is kind:
        return value
    options = get_args(kind)
    if NoneType in options:
        return None if value is None else _typed(value, options[0])
    if get_origin(kind) is tuple:
        return tuple(_typed(each, options[0]) for each in _typed(value, list))
    if hasattr(kind, "_fields"):
        given, fields = _typed(value, dict), _fields(kind)
        return kind(**{key: _typed(given[key], fields[key]) for key in fields if key in given})
    if (type(value), kind) != (int, float):
        raise TypeError(kind)
    return value
