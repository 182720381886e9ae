import json

import pytest

from tests.support.checks import assert_marked, report_for

WORKFLOW = ".github/workflows/e2e.yml"
IMAGE = "mcr.microsoft.com/playwright"


def steps(*lines):
    return "jobs:\n  e2e:\n    runs-on: ubuntu-latest\n    steps:\n" + "".join(
        f"      {line}\n" for line in lines
    )


def script(text):
    return steps("- run: |", *(f"    {line}" for line in text.split("\n")))


IMAGES = {
    WORKFLOW: f"""
        env:
          MOVING: {IMAGE}:jammy # want CI-004
          REPOSITORY: {IMAGE}
        jobs:
          a:
            name: Runs in {IMAGE}:latest
            container: {{ image: '{IMAGE}/python' }} # want CI-004
            services:
              digest: {{ image: "{IMAGE}@sha256:6446946a" }}
              variable:
                image: {IMAGE}:v${{{{ env.VERSION }}}}-noble
              another: {{ image: "{IMAGE}/mcp:latest" }}
            steps:
              - uses: docker://{IMAGE}:next # want CI-004
              - run: |
                  # docker run {IMAGE}:latest
                  echo docker run {IMAGE}
                  docker run --rm {IMAGE}:v1.55.0-noble npx playwright test
                  docker run --rm {IMAGE}:$TAG npx playwright test
                  docker run --rm -v "$PWD:/é" \\
                    {IMAGE} npx playwright test # want CI-004
        """,
    ".gitlab-ci.yml": f"""
        .base: &base
          image:
            name: &image {IMAGE}:noble # want CI-004
        one: {{ <<: *base, script: [npx playwright test] }}
        two: {{ image: *image, script: !reference [one, script] }}
        """,
    "compose.e2e.yaml": f"""
        services:
          tests:
            image: mirror.example.com:5000/{IMAGE} # want CI-004
        """,
    "e2e/Dockerfile.ci": f"""
        # FROM {IMAGE}:latest
        ARG TAG=v1.55.0
        FROM {IMAGE}:${{TAG}} AS one
        from --platform=linux/amd64 {IMAGE} as two # want CI-004
        RUN <<EOF
        FROM {IMAGE}
        EOF
        FROM \\
          # the newest
          {IMAGE}:latest # want CI-004
        """,
    "Jenkinsfile": f"""
        pipeline {{
          // agent {{ docker {{ image '{IMAGE}' }} }}
          agent {{ docker {{ image '{IMAGE}:focal' }} }} // want CI-004
          /* docker.image('{IMAGE}') */
          stages {{ stage('e2e') {{ steps {{ script {{
            docker.image("{IMAGE}:v1.55.0").inside {{ sh 'npx playwright test' }}
            docker.image("{IMAGE}").inside {{ sh 'npx playwright test' }} // want CI-004
          }} }} }} }}
        }}
        """,
    ".circleci/config.yml": f"""
        jobs:
          e2e:
            docker:
              - image: {IMAGE}:<< parameters.tag >>
              - image: {IMAGE}:latest # want CI-004
        """,
}


@pytest.mark.parametrize("name", IMAGES)
def test_images_without_a_version(tmp_path, name):
    assert_marked(tmp_path, {name: IMAGES[name]}, "CI-004")


@pytest.mark.parametrize(
    "text",
    [
        "npx playwright test || true # want CI-102",
        "npx playwright@1.55 test --grep '@a|@b' 2>&1 || : # want CI-102",
        "yarn playwright test || echo 'tests failed' # want CI-102",
        "xvfb-run pnpm exec playwright test && echo done || exit 0 # want CI-102",
        "(cd e2e; ./node_modules/.bin/playwright test) || true # want CI-102",
        "npx playwright test \\\n  --shard=${{ matrix.a || 1 }} || true # want CI-102",
        "docker run image sh -c 'npx playwright test' || true # want CI-102",
        "npx playwright test | tee log # want CI-102",
        "set +e # want CI-102\nnpx playwright test\necho done",
        "npx playwright test --retries=1 || npx playwright test --last-failed || true # want CI-102",
        "npx playwright test",
        "npx playwright install || true\nnpx playwright test",
        "npx playwright test\nnpx playwright show-report || true",
        "npx playwright test || exit 1",
        "npx playwright test || { echo failed; exit 1; }",
        "npx playwright test || echo failed && exit 1",
        "npx playwright test || echo failed=1 >> $GITHUB_ENV",
        "npx playwright test || code=$?\nexit $code",
        "npx playwright test || true\nnpx playwright test --last-failed",
        "npx playwright test || true\nnpx playwright test",
        "npx playwright test --update-snapshots || true",
        "npx playwright test --list || true",
        "set -o pipefail\nnpx playwright test | tee log",
        "set +e\nnpx playwright test\ncode=$?\necho done",
        "set +e\nrm x\nset -e\nnpx playwright test\necho done",
        "# npx playwright test || true",
        "echo 'npx playwright test' || true",
        "cat <<EOF\nnpx playwright test || true\nEOF",
    ],
)
def test_shell_code_that_drops_the_failure(tmp_path, text):
    assert_marked(tmp_path, {WORKFLOW: script(text)}, "CI-102")


RUN, GO_ON = "- run: npx playwright test", "  continue-on-error: true"
WANT = " # want CI-102"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (WORKFLOW, steps(RUN, GO_ON + WANT, "- uses: actions/upload-artifact@v4")),
        (WORKFLOW, steps(RUN) + "    continue-on-error: true" + WANT),
        (WORKFLOW, steps("- run: >-", "    npx playwright test", "    || true" + WANT)),
        (WORKFLOW, steps('- run: "npm ci\\nnpx playwright test -g \\"a;b\\" || true"' + WANT)),
        (WORKFLOW, steps(RUN, "  continue-on-error: ${{ matrix.experimental }}")),
        (WORKFLOW, steps(RUN, "  continue-on-error: false", "- run: npm run lint", GO_ON)),
        (
            WORKFLOW,
            steps(
                RUN, GO_ON, "  id: e2e", "- if: steps.e2e.outcome == 'failure'", "  run: ./fail.sh"
            ),
        ),
        (WORKFLOW, steps(RUN, GO_ON, "- uses: dorny/test-reporter@v1")),
        (WORKFLOW, steps(RUN + " | tee log", "  shell: bash")),
        (
            WORKFLOW,
            steps(RUN)
            + "    continue-on-error: true\n  gate:\n    if: needs.e2e.result != 'success'",
        ),
        (".github/actions/e2e/action.yml", f"runs:\n  steps:\n    {RUN}\n    {GO_ON}{WANT}"),
        (
            ".gitlab-ci.yml",
            f".soft:\n  allow_failure: true{WANT}\ne2e:\n  extends: .soft\n  script: npx playwright test",
        ),
        (
            ".gitlab-ci.yml",
            ".soft:\n  allow_failure: true\ne2e:\n  extends: .soft\n  allow_failure: false\n  script: npx playwright test",
        ),
        (
            ".gitlab-ci.yml",
            "e2e:\n  when: manual\n  allow_failure: true\n  script: [npx playwright test]",
        ),
        (
            ".gitlab-ci.yml",
            "e2e:\n  allow_failure: { exit_codes: 137 }\n  script: [npx playwright test]",
        ),
        (
            ".gitlab-ci.yml",
            f".run: &run\n  - npx playwright test || true{WANT}\na: {{ script: [*run] }}\nb: {{ script: *run }}",
        ),
        (
            "azure-pipelines.yml",
            f"steps:\n- script: npx playwright test\n  continueOnError: true{WANT}",
        ),
        (
            "azure-pipelines.yml",
            "steps:\n- script: npx playwright test\n  continueOnError: true\n- task: PublishTestResults@2\n  inputs: { failTaskOnFailedTests: true }",
        ),
        (
            ".circleci/config.yml",
            f"jobs:\n  e2e:\n    steps:\n      - checkout\n      - run:\n          command: npx playwright test || true{WANT}",
        ),
        (
            "bitbucket-pipelines.yml",
            f"pipelines:\n  default:\n    - step:\n        script: [npx playwright test]\n        on-fail: {{ strategy: ignore }}{WANT}",
        ),
        (
            ".buildkite/pipeline.yml",
            f"steps:\n  - command: npx playwright test\n    soft_fail: true{WANT}",
        ),
        (
            "compose.yml",
            f"services:\n  e2e:\n    command: [sh, -c, 'npx playwright test || true']{WANT}",
        ),
        (
            "Dockerfile",
            f"FROM node\nRUN npm ci \\\n  # then\n  && npx playwright test || true{WANT}",
        ),
        (
            "Jenkinsfile",
            "stage('e2e') { sh '''\n  npx playwright test || true # want CI-102\n''' }",
        ),
        (
            "Jenkinsfile",
            "catchError(buildResult: 'SUCCESS') { // want CI-102\n  sh 'npx playwright test'\n}\nsh 'npx playwright test b'",
        ),
        ("Jenkinsfile", "sh 'npx playwright test || true'\njunit 'results.xml'"),
    ],
)
def test_settings_that_drop_the_failure(tmp_path, name, text):
    assert_marked(tmp_path, {name: text}, "CI-102")


PACKAGES = {
    "package.json": json.dumps(
        {
            "workspaces": ["apps/*"],
            "scripts": {
                "test": "vitest",
                "e2e": "playwright test",
                "ci": "npm run e2e",
                "soft": "playwright test || true",
                "loop": "npm run loop",
            },
        }
    ),
    "apps/web/package.json": json.dumps(
        {"name": "@shop/web", "scripts": {"test": "playwright test"}}
    ),
}


@pytest.mark.parametrize(
    ("command", "is_playwright"),
    [
        ("npm run e2e -- --shard=1/2", True),
        ("CI=1 yarn ci", True),
        ("cd apps/web && npm test", True),
        ("npm --prefix apps/web test", True),
        ("npm test -w apps/web", True),
        ("pnpm --filter @shop/web test", True),
        ("yarn workspace @shop/web test", True),
        ("npm test", False),
        ("npm run loop", False),
        ("npm run e2e -- --update-snapshots", False),
        ("cd $APP && npm run e2e", False),
        ("pnpm --filter unknown e2e", False),
    ],
)
def test_package_scripts_are_followed(tmp_path, command, is_playwright):
    text = steps(f"- run: {command}", GO_ON + WANT * is_playwright)
    report = assert_marked(tmp_path, {**PACKAGES, WORKFLOW: text}, "CI-102")
    assert len(report.files) == is_playwright


def test_the_working_directory_chooses_the_package(tmp_path):
    text = "defaults: { run: { working-directory: apps/web } }\n" + steps(
        "- run: npm test || true" + WANT
    )
    assert_marked(tmp_path, {**PACKAGES, WORKFLOW: text}, "CI-102")


def test_a_script_that_drops_the_failure_is_named(tmp_path):
    (finding,) = report_for(
        tmp_path, {**PACKAGES, WORKFLOW: steps("- run: npm run soft")}, "CI-102"
    ).findings
    assert finding.match == "npm run soft"
    assert finding.message.startswith("`|| true` in the script `soft` of package.json")
