"""Small suites for the audit, and ways to read its JSON."""

from tests.support.command_line import suitewise
from tests.support.project import write_files

IMPORTS = "import { expect, test } from '@playwright/test';\n"
CHECK = "await expect(page.getByRole('heading')).toHaveText('Done');"
CLICK = "await page.getByRole('button').click();"
WDIO = "exports.config = { specs: ['features/*.feature'], framework: 'cucumber' };\n"
CUCUMBER = "import { After, Before, Given, Then, When } from '@wdio/cucumber-framework';\n"


def case(title="works", *statements, head="test"):
    body = "".join(f"  {line}\n" for line in statements or [CHECK])
    return f"{head}('{title}', async ({{ page, request }}) => {{\n{body}}});\n"


def spec(*parts, name="tests/a.spec.ts"):
    """The first part begins on line 2."""
    return {name: IMPORTS + "".join(parts)}


def config(options=""):
    head = "import { defineConfig, devices } from '@playwright/test';\n"
    return {"playwright.config.ts": f"{head}export default defineConfig({{ {options} }});\n"}


def workflow(*steps):
    head = "jobs:\n  e2e:\n    runs-on: ubuntu-latest\n    steps:\n"
    return {".github/workflows/e2e.yml": head + "".join(f"      - {step}\n" for step in steps)}


def cucumber(feature, steps=""):
    """A WebdriverIO suite. The feature's own text begins on line 2."""
    return {
        "wdio.conf.js": WDIO,
        "features/shop.feature": f"Feature: Shop\n{feature}",
        "steps/shop.steps.js": CUCUMBER + steps,
    }


def audit(folder, files, *args):
    write_files(folder, {"package.json": "{}", **files})
    outcome = suitewise("audit", "--json", *args, cwd=folder)
    assert outcome.code == 0, outcome.err
    return outcome.json


def category(document, number):
    return next(each for each in document["categories"] if each["number"] == number)


def signal(document, id):
    signals = (each for category in document["categories"] for each in category["signals"])
    return next(each for each in signals if each["id"] == id)


def cited(document, id):
    return [f"{each['path']}:{each['line']}" for each in signal(document, id)["evidence"]]
