"""The config file's shape. Importing this costs pydantic's start-up, so it waits for a file."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo
from pydantic.alias_generators import to_camel

from suitewise.config.settings import DEFAULT_EXCLUDE
from suitewise.config.spelling import quoted, unknown
from suitewise.files.globs import Globs
from suitewise.reasons import MIN_CHARACTERS, reason_problem

# With these off, a comment could look like a recorded decision and be none.
ALWAYS_ERRORS = ("SUP-001", "SUP-101")
AUDIT_CATEGORIES = tuple(str(number) for number in range(1, 19))


def _rule_id(name: str, info: ValidationInfo) -> str:
    if info.context is not None and name not in info.context:
        raise ValueError(unknown("rule", name, info.context))
    return name


def _category(name: str) -> str:
    if name not in AUDIT_CATEGORIES:
        raise ValueError(f"unknown category {quoted(name)}; use a number from 1 to 18")
    return name


def _glob(pattern: str) -> str:
    if re.search(r"\w\\(?:\w|\*\*)", pattern):
        raise ValueError(f"{quoted(pattern)} would match nothing; use forward slashes")
    try:
        Globs([pattern])
    except ValueError:
        raise ValueError(f"{quoted(pattern)} is not a valid pattern") from None
    return pattern


def _reason(reason: str) -> str:
    if problem := reason_problem(reason):
        raise ValueError(problem[0].lower() + problem[1:-1])
    return reason


def _whole(number: object) -> object:
    """JSON Schema takes 80.0 for an integer, so an editor does too."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


Level = Literal["off", "info", "warning", "error"]
Rules = dict[Annotated[str, AfterValidator(_rule_id)], Level]
Glob = Annotated[str, AfterValidator(_glob)]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, alias_generator=to_camel, defer_build=True
    )


class RuleOverride(Section):
    """Other severities for some files."""

    files: list[Glob] = Field(min_length=1, description="Patterns, as in .gitignore.")
    rules: Rules = Field(description="The severities in those files, by rule id.")


class CategoryOverride(Section):
    """A person's score for an audit category, in place of the measured one."""

    score: Annotated[int, Field(ge=1, le=5), BeforeValidator(_whole)] = Field(
        description="From 1 (worst) to 5."
    )
    reason: Annotated[str, AfterValidator(_reason)] = Field(
        description="Why, in at least 15 characters and 3 different words. The report shows it.",
        json_schema_extra={"minLength": MIN_CHARACTERS},
    )


class Audit(Section):
    """Settings of `suitewise audit`."""

    overrides: dict[Annotated[str, AfterValidator(_category)], CategoryOverride] = Field(
        default={}, description="Scores set by a person, by category number."
    )


class Config(Section):
    """Settings for suitewise. The nearest config above a file applies."""

    schema_url: str = Field(default="", alias="$schema", description="Where this schema is.")
    preset: Literal["recommended", "qaiq"] = Field(
        default="recommended",
        description="The rules and severities to start from. `qaiq` runs QAIQ's rules only.",
    )
    exclude: list[Glob] = Field(
        default=list(DEFAULT_EXCLUDE),
        description="Files and folders to leave out: patterns as in .gitignore, relative to this "
        "file. It replaces the default list; node_modules and .git are always left out.",
    )
    include: list[Glob] = Field(
        default=[], description="Patterns for files that are suite code whatever they import."
    )
    min_score: Annotated[int, Field(ge=0, le=100), BeforeValidator(_whole)] | None = Field(
        default=None, description="`suitewise score` exits 1 under this score."
    )
    fail_on: Literal["info", "warning", "error"] = Field(
        default="error", description="The lowest severity that fails `check` and blocks a commit."
    )
    rules: Rules = Field(default={}, description="A severity, or `off`, by rule id.")
    overrides: list[RuleOverride] = Field(
        default=[], description="Severities for some files. A later entry wins."
    )
    assertion_helpers: list[str] = Field(
        default=[], description="Names of functions from packages that assert."
    )
    audit: Audit = Field(default_factory=Audit, description="Settings of `suitewise audit`.")
