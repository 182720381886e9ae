"""Scans a throwaway repository, and holds every result to the findings format."""

import contextlib
import io
import json
import re
from pathlib import Path

from suitewise_hooks.main import run
from tests.support.project import write_files

_TOP_KEYS = {"scanner", "scanner_version", "analyzed_at", "target", "summary", "findings", "stats"}
_REQUIRED = {"id", "group", "title", "description", "severity", "confidence", "evidence"}
_OPTIONAL = {"recommendation", "tags", "sokrates_refs", "attributes"}
_ID = re.compile(r"testing-scan/[a-z0-9]+(-[a-z0-9]+)*/[a-z0-9._+]+(-[a-z0-9._+]+)*")


class Scan:
    def __init__(self, document, text):
        self.document = document
        self.text = text
        self.stats = document["stats"]
        self.grades = self.stats["coverage_grades"]
        self.findings = {f["id"].partition("/")[2]: f for f in document["findings"]}
        self.skipped = {entry["path"]: entry["reason"] for entry in self.stats["skipped_files"]}

    def severity(self, key):
        return self.findings[key]["severity"] if key in self.findings else None


def scan(root, files=None, *flags):
    write_files(root, files or {})
    output = Path(root, "_sokrates/reports/ai-insights/testing-scan.json")
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as printed:
        assert run(["scan", str(root), "--output", str(output), *map(str, flags)]) == 0
    document = json.loads(output.read_text())
    assert_valid(document, output.parent)
    result = Scan(document, printed.buffer.getvalue().decode())
    assert not any("analysis failed" in reason for reason in result.skipped.values())
    return result


def referenced(root, files):
    """The main files that some test references."""
    listing = write_files(root, {**files, "refs.txt": "\n".join(files)}) / "refs.txt"
    counts = scan(root, {}, "--refs-file", listing).stats["test_references"]
    return {path for path, count in counts.items() if count}


def assert_valid(document, folder):
    assert set(document) == _TOP_KEYS
    root = Path(folder, document["target"]["src_root"])
    ids = [finding["id"] for finding in document["findings"]]
    assert len(ids) == len(set(ids))
    for finding in document["findings"]:
        assert _REQUIRED <= set(finding) <= _REQUIRED | _OPTIONAL
        assert _ID.fullmatch(finding["id"])
        assert finding["id"].split("/")[1] == finding["group"]
        assert len(finding["title"]) <= 120
        assert ("recommendation" in finding) == (finding["severity"] != "info")
        refs = finding.get("sokrates_refs", [])
        assert finding["evidence"] or refs or finding["confidence"] == "possible"
        assert all(ref[8:] in ids for ref in refs if ref.startswith("finding:"))
        assert len(finding["evidence"]) <= 3
        for item in finding["evidence"]:
            lines = (root / item["file"]).read_bytes().decode(errors="replace").split("\n")
            cited = " ".join(lines[item["start_line"] - 1 : item["end_line"]])
            assert len(item["snippet"]) >= 3
            assert " ".join(item["snippet"].split()) in " ".join(cited.split())
