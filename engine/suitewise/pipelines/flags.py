"""Whether something around a Playwright config passes a flag on the command line."""

import os

from suitewise.files.base import Files
from suitewise.files.roots import folders_to_root
from suitewise.pipelines.systems import is_pipeline_path


def is_flag_given(files: Files, folder: str, flag: str) -> bool:
    """In a package.json or a pipeline, at or above `folder`."""
    for above in folders_to_root(files, folder):
        for holder in (above, os.path.join(above, ".github", "workflows")):
            for name in files.names(holder):
                path = os.path.join(holder, name)
                if (name == "package.json" or is_pipeline_path(path)) and flag in files.text(path):
                    return True
    return False
