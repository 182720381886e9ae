# PyInstaller's description of the program. build.py runs it where the wheel is installed.
import os
from importlib.metadata import distributions, files

from PyInstaller.utils.hooks import collect_data_files

# Commands and rules are imported by name, so all that the wheel holds goes in.
modules = [
    ".".join(file.with_suffix("").parts).removesuffix(".__init__")
    for file in files("suitewise")
    if file.suffix == ".py"
]
packages = [name for name in modules if "." not in name]
assets = [asset for name in packages for asset in collect_data_files(name)]

analysis = Analysis(
    [os.path.join(SPECPATH, "entry.py")],
    hiddenimports=modules,
    datas=assets,
    # Reached only by imports that never run here.
    excludes=["readline", "setuptools", "tkinter", "pydoc", "unittest"],
)

# The licences of the libraries that went in go with them.
bundled = {os.path.realpath(path) for _, path, _ in analysis.pure + analysis.binaries if path}
licences = [
    (os.path.join("licences", library.name, file.name), str(file.locate()), "DATA")
    for library in distributions()
    if any(os.path.realpath(file.locate()) in bundled for file in library.files)
    for file in library.files
    if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
]

# PyInstaller's start-up hooks would import inspect, pkgutil and multiprocessing for every command.
# They serve source look-ups and spawned workers, and ours are forked.
scripts = [script for script in analysis.scripts if not script[0].startswith("pyi_rth_")]

# A folder, since a single file would unpack itself on every start.
program = EXE(PYZ(analysis.pure), scripts, exclude_binaries=True, name="suitewise", upx=False)
COLLECT(program, analysis.binaries, analysis.datas, licences, name="suitewise", upx=False)
