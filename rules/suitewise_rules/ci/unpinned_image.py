from collections.abc import Iterator

from suitewise.api import WARNING, PipelineFile, Problem, pattern, rule

BAD = """
jobs:
  e2e:
    runs-on: ubuntu-latest
    container: mcr.microsoft.com/playwright:latest
    steps:
      - run: npx playwright test
"""
GOOD = BAD.replace(":latest", ":v1.55.0-noble")

_VERSION_OR_VARIABLE = pattern(r"\d\.\d|[$%<]")


@rule(
    id="CI-004",
    title="Unpinned Playwright image",
    severity=WARNING,
    qaiq=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
    example_path=".github/workflows/e2e.yml",
)
def unpinned_image(pipeline: PipelineFile) -> Iterator[Problem]:
    """An image without a version changes under the suite, so a commit that passed yesterday can
    fail today.

    The image holds the browsers of one Playwright release, and `@playwright/test` finds them only
    if it is that release too. `latest` and a bare system name such as `noble` both move. A digest
    counts as a version, and a tag that comes from a variable is not judged.
    """
    for image in pipeline.images:
        if image.is_playwright and not image.digest and not _VERSION_OR_VARIABLE.search(image.tag):
            what = f"The tag `{image.tag}` names" if image.tag else "This image names"
            advice = "Use the tag of your @playwright/test version, in the form `v1.55.0-noble`."
            yield Problem(image, f"{what} no Playwright version. {advice}")
