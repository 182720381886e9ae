# PyInstaller's description of the program. build.py runs it where the wheel is installed.
import os
import sys
import sysconfig
from importlib.metadata import distributions, files

CODE = (".py", ".pyc", ".pyi", ".pyx", ".typed", ".so", ".pyd", ".dll", ".dylib", ".c", ".h")

# Commands and rules are imported by name, so all that the wheel holds goes in.
modules = [
    ".".join(file.with_suffix("").parts).removesuffix(".__init__")
    for file in files("suitewise")
    if file.suffix == ".py"
]

# Reached only by imports that never run here. If ctypes is there, every start imports it.
unused = ["readline", "setuptools", "tkinter", "pydoc", "unittest"]
unused += ["ctypes"] if sys.platform == "linux" else []

analysis = Analysis(
    [os.path.join(SPECPATH, "entry.py")],
    hiddenimports=modules,
    excludes=unused,
    # Modules in a compressed archive take longer to import.
    noarchive=True,
)

# Each package that went in brings its other files: templates, the probe's preload, Gherkin's
# keywords, its metadata and its licence.
bundled = {os.path.normpath(name) for name, _, _ in analysis.datas if name.endswith(".pyc")}
assets = [
    (os.path.normpath(file), str(file.locate()), "DATA")
    for library in distributions()
    if any(os.path.normpath(file) + "c" in bundled for file in library.files)
    for file in library.files
    if file.suffix not in CODE and file.parts[0] != ".."
    if file.name not in ("RECORD", "direct_url.json")  # They tell where it was built.
]
assets += [
    ("PYTHON-LICENSE.txt", path, "DATA")
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    if os.path.isfile(path := os.path.join(folder, "LICENSE.txt"))
]

# PyInstaller's start-up hooks would import inspect, pkgutil and multiprocessing for every command.
# They serve source look-ups and spawned workers, and ours are forked.
scripts = [script for script in analysis.scripts if not script[0].startswith("pyi_rth_")]

# A folder, since a single file would unpack itself on every start.
program = EXE(PYZ(analysis.pure), scripts, exclude_binaries=True, name="suitewise", upx=False)
COLLECT(
    program,
    analysis.binaries,
    analysis.datas,
    assets,
    name="suitewise",
    strip=sys.platform == "linux",
    upx=False,
)
