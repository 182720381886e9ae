"""Where a finding about one option of a config goes."""

from suitewise.model.config import ConfigFile
from suitewise.resolve.constants import Expression
from suitewise.rule import Problem
from suitewise.syntax.nodes import Node, Property


def entry_of(given: Expression) -> Node:
    """The option's key and value."""
    return given.node.parent if isinstance(given.node.parent, Property) else given.node


def option_problem(
    config: ConfigFile, given: Expression, value: Expression, message: str
) -> Problem | None:
    """On the option where this file has it. None where another config has it, and reports it."""
    causes = config.cause(value, "The value is set here.")
    if given.module is config.module:
        return Problem(entry_of(given), message, causes=causes)
    if config.project.configs.is_config(given.module.path):
        return None
    return Problem(config.head, message, causes=causes)
