"""Where the self-contained program starts."""

import os
import sys

from suitewise_hooks.main import main

# PyInstaller's loader points this at the bundled libraries, which git and node must not load.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")

main()
