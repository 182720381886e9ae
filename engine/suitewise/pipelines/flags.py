"""Whether something around a Playwright config passes a flag on the command line."""

import os
import re
from collections.abc import Iterator

from suitewise.files.base import Files
from suitewise.files.roots import folders_to_root
from suitewise.pipelines.systems import CI_FOLDERS, is_pipeline_path

# It ends at an operator, with a line that is not continued, or with a script of package.json.
_SAME_COMMAND = r'(?:\\\r?\n|(?!",)[^\n&|;]){0,500}?'
_PLAYWRIGHT = r"playwright(?:@\S+)?"
MORE_WORKERS = rf"{_PLAYWRIGHT} test\b{_SAME_COMMAND}(?:--workers[ =]| -j ?+)(?!1\b)"
_COMMENT = r"(?<!\S)#(?!\S).*"


def is_flag_given(files: Files, folder: str, flag: str) -> bool:
    """In a package.json or a pipeline, at or above `folder`. `flag` is a regular expression."""
    return any(re.search(flag, text) for text in _command_files(files, folder))


def subcommands_given(files: Files, config: str) -> set[str]:
    """Those of Playwright, such as `test`, whose `--config` names this one."""
    name = re.escape(os.path.basename(config))
    command = rf"{_PLAYWRIGHT} ([\w-]+){_SAME_COMMAND}[ =/'\"]{name}\b"
    texts = _command_files(files, os.path.dirname(config))
    return {found for text in texts for found in re.findall(command, text)}


def _command_files(files: Files, folder: str) -> Iterator[str]:
    for above in folders_to_root(files, folder):
        for holder in (above, *(os.path.join(above, *each.split("/")) for each in CI_FOLDERS)):
            for name in files.names(holder):
                path = os.path.join(holder, name)
                if name == "package.json" or is_pipeline_path(path):
                    yield re.sub(_COMMENT, "", files.text(path))
