"""Reads a scenario's steps, fixture and modes."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from suitewise.quality.field import quality_fields
from suitewise.quality.scenario import ScenarioFile
from suitewise_reports.quality.profile import Aspect, Code, Profile, Step

_NOT_IDENTITY = ("message", "timeout_ms")
_FIXTURE_KEYS = (
    *("tree", "setup", "teardown", "images", "prefs", "env", "gtk_settings", "fixture_root"),
    *("session_bus", "portal", "volume_monitor", "layout", "input_method", "host"),
)
_DEFAULTS = {"tree": "canonical", "layout": "us"}
_FIXTURE_ACTIONS = frozenset(
    (
        *("write", "append", "mkdir", "populate", "chmod", "remove", "rename", "symlink"),
        *("program", "volume", "image", "thumbnail", "zip", "tar_gz", "hex", "base64", "random"),
        *("truncate", "remember"),
    )
)
_CHECKS = frozenset(
    (
        *("expect", "wait", "during", "baseline", "clipboard", "portal_response"),
        *("http_requests", "log", "proc", "fail"),
    )
)
_BOOKKEEPING = frozenset(("settle", "sleep", "note", "remember", "keep", "flag", "screenshot"))

_canonical = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":")).encode


def scenario_profile(scenario: ScenarioFile) -> Profile:
    source = scenario.source
    field = next(iter(quality_fields(scenario)), None)
    flaw = scenario.header_flaw
    steps: list[Step] = []
    setting: list[Step] = []
    problem = None
    number = header = source.line_of(scenario.header_line.start)
    try:
        setting += _setting(_object(source.slice(scenario.header_line)))
        for line in source.data.split(b"\n")[header:]:
            number += 1
            if line.strip():
                step, guards = _read_step(line)
                steps.append(step)
                setting += guards
    except (ValueError, RecursionError):
        problem = f"line {number} cannot be read as a JSON object"
    field_problem = flaw.message if flaw else field.problem if field else None
    return Profile(
        scenario.path, None, scenario.name, steps, setting, field, field_problem, problem
    )


def _object(text: str) -> dict[str, Any]:
    value = json.loads(text)
    if not isinstance(value, dict):
        raise ValueError(text)
    return value


def _setting(header: dict[str, Any]) -> Iterator[Step]:
    for key in _FIXTURE_KEYS:
        value = header.get(key)
        if value and value != _DEFAULTS.get(key):
            yield from (_step({key: part}, Aspect.FIXTURE) for part in _parts(value))
    for kind in ("mode", "variant"):
        yield from (_mode(kind, part) for part in _parts(header.get(f"{kind}s") or []))


def _mode(kind: str, value: Any) -> Step:
    name = value.get("id") if isinstance(value, dict) else value
    return _step({kind: value}, Aspect.MODE)._replace(label=f"{kind} {name}")


def _parts(value: Any) -> list[Any]:
    """One part per entry, so that more preferences or more modes make a superset."""
    if isinstance(value, dict):
        return [{key: value[key]} for key in sorted(value)]
    return value if isinstance(value, list) else [value]


@lru_cache(maxsize=4096)
def _read_step(line: bytes) -> tuple[Step, tuple[Step, ...]]:
    step = {key: v for key, v in _object(line.decode()).items() if key not in _NOT_IDENTITY}
    guards = (_mode("own steps in", mode) for mode in _parts(step.get("modes") or []))
    return _step(step, _aspect(step)), tuple(guards)


def _aspect(step: dict[str, Any]) -> Aspect | None:
    if isinstance(step.get("fs"), dict):
        return Aspect.ASSERTIONS if _FIXTURE_ACTIONS.isdisjoint(step["fs"]) else Aspect.FIXTURE
    if not _CHECKS.isdisjoint(step):
        return Aspect.ASSERTIONS
    return Aspect.ROUTE if _BOOKKEEPING.isdisjoint(step) else None


def _step(value: dict[str, Any], aspect: Aspect | None) -> Step:
    values: list[str] = []
    form = _form(value, values)
    return Step(_canonical(value), (aspect,) if aspect else (), form, tuple(values))


def _form(value: Any, values: list[str]) -> str:
    if isinstance(value, dict):
        return "{" + ",".join([f"{key}:{_form(value[key], values)}" for key in sorted(value)]) + "}"
    if isinstance(value, list):
        return "[" + ",".join([_form(item, values) for item in value]) + "]"
    values.append(value if isinstance(value, str) else Code(_canonical(value)))
    return ""
