"""The steps of a pipeline that publish results."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from suitewise import wordlists
from suitewise.pipelines.model import PipelineFile
from suitewise.pipelines.systems import System
from suitewise.pipelines.yaml_tree import Node, Tree
from suitewise.source import Span
from suitewise_reports.audit.evidence.location import Place, place_of

_KEYS = ("artifacts", "store_artifacts", "store_test_results", "artifact_paths", "publish")
_AFTER_FAILURE = re.compile(r"always|cancel|fail", re.IGNORECASE)
_DATA_FILES = re.compile(r"(?:\S*\.(?:xml|json|txt|log)\s*)+")
_JENKINS_STEP = re.compile(
    rb"\b(archiveArtifacts|publishHTML|junit|allure|cucumber)\b[ \t]*[(\['\"a-z][^\n]*"
)
_JENKINS_AFTERWARDS = re.compile(rb"\b(?:always|failure|unsuccessful|cleanup|finally)\s*\{|[{}]")


class Upload(NamedTuple):
    """With `is_diagnostic` it holds more than a list of results, such as a report or traces."""

    place: Place
    after_failure: bool
    is_diagnostic: bool


def uploads_in(pipeline: PipelineFile, runs_suite: Mapping[int, bool]) -> Iterator[Upload]:
    """`runs_suite` tells of each job by its offset. Another job's upload must name a report."""
    if pipeline.system is System.JENKINS:
        yield from _jenkins(pipeline) if any(runs_suite.values()) else ()
        return
    starts = sorted(runs_suite)
    for node in Tree(pipeline.source).nodes:
        found = _yaml_upload(pipeline, node) if node.pairs else None
        if found:
            head, paths, after_failure, is_diagnostic = found
            job = bisect_right(starts, head.start) - 1
            if (job >= 0 and runs_suite[starts[job]]) or wordlists.REPORT_FOLDERS.search(paths):
                is_diagnostic = is_diagnostic and not _DATA_FILES.fullmatch(paths[:500])
                yield Upload(place_of(pipeline, head), after_failure, is_diagnostic)


def _yaml_upload(pipeline: PipelineFile, node: Node) -> tuple[Node, str, bool, bool] | None:
    """Where it is, its paths, whether it runs after a failure, and whether it takes files."""
    action = node["uses"] or node["task"]
    condition = (node["if"] or node["condition"]).text
    if wordlists.PUBLISHING.search(action.text):
        given = node["with"] or node["inputs"]
        paths = (given["path"] or given["targetPath"] or given["publish_dir"]).text
        takes_files = not wordlists.PUBLISHING_ONLY_RESULTS.search(action.text)
        return action, paths, bool(_AFTER_FAILURE.search(condition)), takes_files
    for key in _KEYS:
        if key in node.pairs and (value := node[key]) and not value["steps"]:
            listed = value["paths"] or value["path"] or value
            paths = " ".join(item.text for item in listed.listed())
            if pipeline.system is System.GITLAB:
                # Its reports are always kept, and its paths only when `when` says so.
                after_failure = bool(_AFTER_FAILURE.search(value["when"].text))
                if value["reports"] and not after_failure:
                    return node.pairs[key][0], paths, True, False
            elif pipeline.system is System.AZURE:
                after_failure = bool(_AFTER_FAILURE.search(condition))
            elif pipeline.system is System.GITHUB:
                continue
            else:
                after_failure = True
            takes_files = bool(paths) and key != "store_test_results"
            return node.pairs[key][0], paths, after_failure, takes_files
    return None


def _jenkins(pipeline: PipelineFile) -> Iterator[Upload]:
    data = bytearray(pipeline.source.data)
    for comment in pipeline.comments:
        data[comment.start : comment.end] = b" " * (comment.end - comment.start)
    # From each brace on: whether the code there runs after a failure.
    offsets, states, blocks = [0], [False], [False]
    for brace in _JENKINS_AFTERWARDS.finditer(data):
        if brace[0] != b"}":
            blocks.append(blocks[-1] or brace[0] != b"{")
        elif len(blocks) > 1:
            blocks.pop()
        offsets.append(brace.end())
        states.append(blocks[-1])
    goes_on = b"catchError" in data or any(each.tolerance for each in pipeline.commands)
    for step in _JENKINS_STEP.finditer(data):
        is_data = step[1] == b"junit" or re.search(rb"\.(?:xml|json)['\"]", step[0])
        after_failure = goes_on or states[bisect_right(offsets, step.start()) - 1]
        place = place_of(pipeline, Span(*step.span()))
        yield Upload(place, after_failure, not is_data)
