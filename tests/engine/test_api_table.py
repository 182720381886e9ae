import subprocess
import sys

from suitewise.resolve import api_table
from tests.support.project import REPOSITORY
from tests.support.tools import require_node_modules


def test_the_table_is_what_the_typings_say():
    node_modules = require_node_modules(REPOSITORY / "tests/e2e/browser")
    script = REPOSITORY / "scripts/generate_api_table.py"
    assert subprocess.run([sys.executable, script, node_modules, "--check"]).returncode == 0


def test_the_table_tells_promises_locators_and_retrying_matchers():
    assert api_table.MEMBERS["Page"]["getByRole"] == "()Locator"
    assert api_table.MEMBERS["Page"]["url"] == "()data"
    assert api_table.MEMBERS["Locator"]["all"] == "()Promise<Locator[]>"
    assert api_table.EVENTS["Page.popup"] == "Page"
    assert "toHaveText" in api_table.RETRYING_MATCHERS - api_table.PLAIN_MATCHERS
    assert "toEqual" in api_table.PLAIN_MATCHERS - api_table.RETRYING_MATCHERS
