"""Which kind of document a file is."""

from functools import partial

from suitewise.document import Document
from suitewise.pipelines.systems import is_pipeline_path
from suitewise.project import Project
from suitewise.source import Source
from suitewise.syntax.suffixes import is_script


def may_be_checked(path: str) -> bool:
    """Decided by the name alone."""
    return is_script(path) or path.endswith((".jsonl", ".feature")) or is_pipeline_path(path)


def read_document(path: str, project: Project) -> Document | None:
    document = _read(path, project)
    if document:
        document.secrets_elsewhere = partial(project.secret_search.find, path)
    return document


def _read(path: str, project: Project) -> Document | None:
    """Each reader is imported on first use, since most commits touch one kind of file."""
    if is_script(path):
        return project.suite_file(path)
    if path.endswith(".jsonl"):
        from suitewise.quality.scenario import read_scenario

        return read_scenario(path, project.root, project.files)
    source = Source(project.files.read(path))
    if path.endswith(".feature"):
        from suitewise.suppressions.gherkin import read_feature

        return read_feature(path, source)
    from suitewise.pipelines.reading import read_pipeline

    return read_pipeline(path, source, project.files)
