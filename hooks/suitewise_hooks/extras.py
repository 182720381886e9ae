"""Says what to install when a command needs more than the base package."""

from importlib.util import find_spec

from suitewise.errors import SuitewiseError

_GRAMMARS = ("c_sharp", "go", "java", "kotlin", "python", "rust", "scala")
_MODULES = {
    "html": ("jinja2",),
    "audit": ("cucumber_expressions", "gherkin", "jinja2", "regex"),
    "mcp": ("mcp",),
    "scan": ("jinja2", *(f"tree_sitter_{language}" for language in _GRAMMARS)),
}


def require(extra: str) -> None:
    """Raises `SuitewiseError` unless everything in the extra is installed."""
    if any(find_spec(module) is None for module in _MODULES[extra]):
        raise SuitewiseError(
            f"this needs the '{extra}' extra: install suitewise[{extra}] or suitewise[all],"
            f" as in pip install 'PATH_TO_CLONE[{extra}]'"
        )
