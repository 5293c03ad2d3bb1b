"""Compiles the rules with mypyc. Without a C compiler the install succeeds and runs interpreted.

KAMPFRUNDE_COMPILE=never skips compiling, and =always makes a failure an error.
MYPYC_OPT_LEVEL=0 compiles the same code sooner, and it runs slower.
"""

import os
import sys
from pathlib import Path

from setuptools import setup

# No module in these folders may define a pydantic record: compiling drops the field types.
COMPILED_FOLDERS = (
    *("core/dice", "core/geometry", "core/hosts", "core/effects", "analysis/counting"),
    *("*/live", "*/rules", "*/movement", "*/tactics", "*/engine"),
)


def extensions() -> list[object]:
    wish = os.environ.get("KAMPFRUNDE_COMPILE", "")
    # An editable install must follow the source, and the other commands compile nothing anyway.
    if wish == "never" or not {"bdist_wheel", "build", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    package = Path("src/kampfrunde")
    modules = (path for each in COMPILED_FOLDERS for path in package.glob(f"{each}/[!_]*.py"))
    sources = sorted(path.as_posix() for path in modules)
    options = ["--follow-imports=silent", "--ignore-missing-imports", "--config-file="]
    levels = {"opt_level": os.environ.get("MYPYC_OPT_LEVEL", "3"), "debug_level": "0"}
    found = mypycify([*options, *sources], group_name="kampfrunde.rules", **levels)
    for extension in found:
        extension.optional = wish != "always"
        if sys.platform != "win32":
            # Exported functions cannot be inlined, and the rules are many small ones.
            extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
    return list(found)


setup(ext_modules=extensions())
