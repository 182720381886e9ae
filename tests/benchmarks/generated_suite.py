"""Writes a suite with fixtures and page objects, and application code beside it."""

from tests.support.project import write_files

PAGE_OBJECTS = 30
METHODS = 12


def page_object(number):
    methods = "".join(
        f"""
  async step{each}(text: string) {{
    await this.page.getByLabel('Field {each}').fill(text);
    await this.submit.click();
    await this.expectStatus(`Step {each}: ${{text}}`);
  }}
"""
        for each in range(METHODS)
    )
    return f"""import type {{ Locator, Page }} from '@playwright/test';
import {{ BasePage }} from './base';

export class Screen{number} extends BasePage {{
  readonly submit: Locator;

  constructor(page: Page) {{
    super(page);
    this.submit = page.getByRole('button', {{ name: 'Submit {number}' }});
  }}
{methods}}}
"""


def one_test(number, screens):
    first, second = (f"screen{screens[(number + step) % len(screens)]}" for step in (0, 1))
    flaws = ("await page.waitForTimeout(100);", "await page.locator('.row').first().click();")
    extra = flaws[number // 5 % 2] if number % 5 == 0 else "await page.keyboard.press('Tab');"
    return f"""
test('journey {number}', async ({{ page, {first}, {second} }}) => {{
  await page.goto('/journeys/{number}');
  await {first}.step{number % METHODS}('first {number}');
  const row = page.getByRole('row', {{ name: 'Item {number}' }});
  await row.getByRole('button', {{ name: 'Edit' }}).click();
  {extra}
  await {second}.step{(number + 5) % METHODS}('second {number}');
  await expect(row).toContainText('Saved');
}});
"""


def spec(number, lines):
    screens = [(number + step * 7) % PAGE_OBJECTS for step in range(4)]
    tests = "".join(one_test(each, screens) for each in range(lines // 10))
    return f"import {{ test, expect }} from '@e2e/fixtures';\n{tests}"


def helper(number):
    return f"""
export async function edit{number}(page: Page, name: string) {{
  const row = page.getByRole('row', {{ name }});
  await row.getByRole('button', {{ name: 'Edit {number}' }}).click();
  await page.getByLabel('Field {number}').fill(name);
  await page.getByRole('button', {{ name: 'Save' }}).click();
  await expectSaved(page, name);
  return row;
}}

"""


def helper_module(lines):
    return f"""import {{ expect, type Page }} from '@playwright/test';

async function expectSaved(page: Page, name: string) {{
  await expect(page.getByRole('status')).toHaveText(`Saved ${{name}}`);
}}
{"".join(map(helper, range(lines // 10)))}"""


def spec_with_helpers(lines):
    """Each test calls a helper of its own. One in five has an old finding."""
    numbers = range(lines // 10)
    tests = "".join(
        f"""
test('edits item {number}', async ({{ page }}) => {{
  await page.goto('/items/{number}');
  const row = await edit{number}(page, 'Item {number}');
  {"await page.keyboard.press('Tab');" if number % 5 else "await page.waitForTimeout(100);"}
  await row.getByRole('link', {{ name: 'Open' }}).click();
  await expect(page).toHaveURL('/items/{number}/details');
  await expect(page.getByRole('heading')).toHaveText('Item {number}');
}});

"""
        for number in numbers
    )
    names = ", ".join(f"edit{number}" for number in numbers)
    return f"""import {{ test, expect }} from '@playwright/test';
import {{ {names} }} from '../helpers';
{tests}"""


def component(number):
    rows = "".join(
        f"      <li onClick={{() => pick({n})}}>{{page.items[{n}]}}</li>\n" for n in range(60)
    )
    return f"""import {{ useState }} from 'react';
import {{ Component{number + 1} }} from './component{number + 1}';

export function Component{number}({{ page }}) {{
  const [, pick] = useState(0);
  return (
    <ul>
{rows}    </ul>
  );
}}
"""


def write_suite(root, specs, lines=120, application_files=0):
    screens = range(PAGE_OBJECTS)
    imports = "".join(f"import {{ Screen{n} }} from './pages/screen{n}';\n" for n in screens)
    types = "".join(f"  screen{n}: Screen{n};\n" for n in screens)
    fixtures = "".join(
        f"  screen{n}: async ({{ page }}, use) => use(new Screen{n}(page)),\n" for n in screens
    )
    files = {
        "package.json": '{ "devDependencies": { "@playwright/test": "*", "react": "*" } }\n',
        "tsconfig.json": '{ "compilerOptions": { "paths": { "@e2e/*": ["./e2e/*"] } } }\n',
        "playwright.config.ts": "export default { testDir: 'e2e/tests', fullyParallel: true };\n",
        "e2e/fixtures.ts": f"""import {{ test as base }} from '@playwright/test';
{imports}
export {{ expect }} from '@playwright/test';
export const test = base.extend<{{
{types}}}>({{
{fixtures}}});
""",
        "e2e/pages/base.ts": """import { expect, type Page } from '@playwright/test';

export class BasePage {
  constructor(protected readonly page: Page) {}

  async expectStatus(text: string) {
    await expect(this.page.getByRole('status')).toHaveText(text);
  }
}
""",
    }
    files |= {f"e2e/pages/screen{n}.ts": page_object(n) for n in screens}
    files |= {f"e2e/tests/area{n // 20}/flow{n}.spec.ts": spec(n, lines) for n in range(specs)}
    files |= {f"src/part{n // 25}/component{n}.tsx": component(n) for n in range(application_files)}
    return write_files(root, files)
