"""Which files are pipelines, by their names alone."""

import os
from enum import StrEnum


class System(StrEnum):
    """The CI system or container tool that a file is written for."""

    GITHUB = "GitHub Actions"
    GITLAB = "GitLab CI"
    AZURE = "Azure Pipelines"
    CIRCLECI = "CircleCI"
    BITBUCKET = "Bitbucket Pipelines"
    BUILDKITE = "Buildkite"
    JENKINS = "Jenkins"
    DOCKER = "Dockerfile"
    COMPOSE = "Compose"


_BY_WORD = (
    ("gitlab-ci", System.GITLAB),
    ("azure-pipeline", System.AZURE),
    ("bitbucket-pipelines", System.BITBUCKET),
    ("docker-compose", System.COMPOSE),
)
# From the top of a checkout.
CI_FOLDERS = {
    ".github/workflows": System.GITHUB,
    ".gitlab": System.GITLAB,
    ".gitlab-ci": System.GITLAB,
    ".azure-pipelines": System.AZURE,
    "azure-pipelines": System.AZURE,
    ".azuredevops": System.AZURE,
    ".circleci": System.CIRCLECI,
    ".buildkite": System.BUILDKITE,
}
CI_TOP_FOLDERS = [folder.partition("/")[0] for folder in CI_FOLDERS]
_BY_STEM = (
    ("dockerfile", System.DOCKER),
    ("containerfile", System.DOCKER),
    ("jenkinsfile", System.JENKINS),
)
# `Dockerfile.e2e` is a Dockerfile; these are about one.
_OTHER_SUFFIXES = (
    *(".dockerignore", ".md", ".mdx", ".rst", ".txt", ".html", ".json", ".snap", ".svg", ".png"),
    *(".js", ".ts", ".py", ".pyc", ".go", ".rs", ".rb", ".sh", ".bak", ".orig", ".swp", "~"),
)


def is_pipeline_path(path: str) -> bool:
    return system_of(path) is not None


def system_of(path: str) -> System | None:
    name = path[path.rfind(os.sep) + 1 :].lower()
    if name.endswith((".yml", ".yaml")):
        return _yaml_system(path.replace(os.sep, "/"), name)
    if "file" not in name or name.endswith(_OTHER_SUFFIXES):
        return None
    for stem, system in _BY_STEM:
        if name == stem or name.startswith((f"{stem}.", f"{stem}-", f"{stem}_")):
            return system
        if name.endswith(f".{stem}"):
            return system
    return None


def _yaml_system(path: str, name: str) -> System | None:
    if name in ("action.yml", "action.yaml"):
        return System.GITHUB
    if name.startswith("compose."):
        return System.COMPOSE
    if name.startswith("buildkite."):
        return System.BUILDKITE
    for word, system in _BY_WORD:
        if word in name:
            return system
    return next((system for folder, system in CI_FOLDERS.items() if f"/{folder}/" in path), None)
