"""Reads a throwaway spec into the model."""

from textwrap import dedent

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.checks import IMPORT
from tests.support.project import write_files


def read_tests(root, spec, others=None):
    """The tests of a spec. One with no import of its own gets Playwright's."""
    text = dedent(spec).lstrip("\n")
    write_files(root, {"a.spec.ts": text if "import " in text else IMPORT + text, **(others or {})})
    return Workspace(root, RULES).document("a.spec.ts").tests


def one_test(root, body, above="", others=None):
    spec = f"{dedent(above)}\ntest('t', async ({{ page, request }}) => {{\n{dedent(body)}\n}});"
    return read_tests(root, spec, others)[0]


def outline(steps):
    return [f"{step.kind} {step.call.name}" for step in steps]
