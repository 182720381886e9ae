"""From a file to its `PipelineFile`."""

import os
import re
from collections.abc import Sequence

from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.pipelines.model import PipelineFile
from suitewise.pipelines.scripts import Scripts
from suitewise.pipelines.systems import CI_TOP_FOLDERS, System, system_of
from suitewise.source import Source
from suitewise.suppressions.directives import may_hold_directives, read_directives

_MAY_RUN_TESTS = re.compile(rb"playwright|\b(?:p?npm|yarn|bun)\s")
_CI_FOLDER = re.compile(f"/(?:{'|'.join(map(re.escape, CI_TOP_FOLDERS))})/")


def read_pipeline(path: str, source: Source, files: Files) -> PipelineFile | None:
    """None unless it concerns Playwright or holds a directive. Raises `Unreadable`."""
    if b"\0" in source.data:
        raise Unreadable("not text in any supported encoding")
    if not _MAY_RUN_TESTS.search(source.data) and not may_hold_directives(source.data):
        return None
    pipeline = parse_pipeline(path, source, files)
    return pipeline if pipeline.configures_ci or read_directives(pipeline) else None


def parse_pipeline(
    path: str, source: Source, files: Files, packages: Sequence[str] = ()
) -> PipelineFile:
    """Any file that `is_pipeline_path`. The scripts of package.json are followed."""
    system = system_of(path)
    if system is None:
        raise Unreadable("not a pipeline file of any known system")
    scripts = Scripts(files, _starting_folder(path), packages)
    if system is System.DOCKER:
        from suitewise.pipelines.dockerfile import read_dockerfile

        contents = read_dockerfile(source, scripts)
    elif system is System.JENKINS:
        from suitewise.pipelines.jenkinsfile import read_jenkinsfile

        contents = read_jenkinsfile(source, scripts)
    else:
        from suitewise.pipelines.yaml_file import read_yaml

        contents = read_yaml(source, system, scripts)
    return PipelineFile(path, source, system, contents)


def _starting_folder(path: str) -> str:
    """The top of the checkout: above the CI system's own folder, or else where the file is."""
    folders = list(_CI_FOLDER.finditer(path.replace(os.sep, "/")))
    return path[: folders[-1].start() + 1] if folders else os.path.dirname(path)
