from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise.errors import Unreadable
from suitewise.files.disk import Disk
from suitewise.pipelines.reading import parse_pipeline, read_pipeline
from suitewise.pipelines.systems import is_pipeline_path
from suitewise.source import Source
from tests.support.checks import report_for

NAMES = [
    ".github/workflows/a.yaml",
    "tools/action.yml",
    "e2e.gitlab-ci.yml",
    "azure-pipelines.yml",
    ".circleci/config.yml",
    "bitbucket-pipelines.yml",
    ".buildkite/steps.yml",
    "Jenkinsfile",
    "e2e.Dockerfile",
    "docker-compose.ci.yml",
]
WORKFLOW = """# é
jobs:
  e2e: # the job
    name: "Prüfung # 1"
    container: { options: é, image: mcr.microsoft.com/playwright }
    steps:
      - name: Tests
        run: |
          npm ci # no YAML comment
          echo é; npx playwright test || true
"""


def test_names():
    others = [
        "pnpm-lock.yaml",
        ".github/dependabot.yml",
        "Dockerfile.dockerignore",
        "dockerfile.md",
        "Makefile",
    ]
    assert [name for name in NAMES + others if is_pipeline_path(f"/p/{name}")] == NAMES


def test_the_model():
    pipeline = read_pipeline(f"/p/{NAMES[0]}", Source(WORKFLOW.encode()), Disk())
    ((step,),) = (job.steps for job in pipeline.jobs)
    assert [pipeline.source.slice(one) for one in step.commands] == [
        "npm ci",
        "echo é",
        "npx playwright test",
        "true",
    ]
    assert [one.runs_playwright for one in step.commands] == [False, False, True, False]
    assert [comment.text for comment in pipeline.comments] == [" é", " the job"]
    assert pipeline.configures_ci


def test_a_pipeline_for_something_else_is_not_ours():
    source = Source(b"jobs: { lint: { steps: [{ run: npm run lint || true }] } } # playwright")
    assert read_pipeline(f"/p/{NAMES[0]}", source, Disk()) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_move_no_finding(tmp_path, encoding, newline):
    text = WORKFLOW.replace("# é", "# é\x85\x0c").replace("\n", newline)
    findings = report_for(tmp_path, {NAMES[0]: text.encode(encoding)}).findings
    assert [(one.range[:2], one.match) for one in findings] == [
        ((5, 37), "mcr.microsoft.com/playwright"),
        ((10, 39), "|| true"),
    ]


BOMB = "a0: &a0 [npx playwright test]\n" + "".join(
    f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30)
)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("e2e:\n  script: npx playwright test\n\tbad: [", "not valid YAML on line 3"),
        ("playwright: " + "[" * 50_000, "nest"),
        (BOMB + "e2e: { script: *a29 }", "aliases expand too far"),
        ("playwright: &a { script: &b [*b], <<: *a }", "aliases expand too far"),
    ],
    ids=["broken", "deep", "bomb", "cycle"],
)
def test_what_cannot_be_read_is_listed(tmp_path, text, reason):
    (skipped,) = report_for(tmp_path, {".gitlab-ci.yml": text}).skipped
    assert reason in skipped.reason


PIECES = [
    *(
        "jobs:",
        "steps:",
        "run: ",
        "script: ",
        "image: ",
        "- ",
        "&a ",
        "*a",
        "<<: ",
        "FROM ",
        "RUN ",
        "sh ",
        "stage(",
    ),
    *(
        "npx playwright test",
        "mcr.microsoft.com/playwright",
        "|| true",
        "set +e",
        "<<E",
        "/*",
        "'''",
        "npm ",
    ),
    *"\n\n\r\t #|>'\"\\{}[]():;&é\u2028\x7f",
    "\n  ",
]


@pytest.mark.parametrize("name", NAMES)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_no_text_crashes_a_reader(name, pieces):
    source = Source("".join(pieces).encode())
    with suppress(Unreadable):
        pipeline = parse_pipeline(f"/p/{name}", source, Disk())
        for span in (*pipeline.commands, *pipeline.images, *pipeline.comments):
            assert 0 <= span.start <= span.end <= len(source.data)
