"""Compiles the rules with mypyc. Without a C compiler the install succeeds and runs interpreted.

KAMPFRUNDE_COMPILE=never skips compiling, and =always makes a failure an error.
MYPYC_OPT_LEVEL=0 compiles the same code sooner, and it runs slower.
"""

import os
import sys

from setuptools import setup

# Modules that define pydantic records must stay interpreted, and so may those that only ask.
COMPILED = {
    "analysis": "tally",
    "core": "board chance combatant dice exact grid host limits morale rulings state ways",
    "ennya": "balanced clock defences dying estimates exchange experience fight fighter gear"
    " live_tables odds orders results tactics verdict wear wounds",
    "trauma": "ambush attack balanced checks crowd declarations defences fight fighter gear"
    " grades initiative movement paths plans reach sequence stages steering tactics wounds",
}


def extensions() -> list[object]:
    wish = os.environ.get("KAMPFRUNDE_COMPILE", "")
    # An editable install must follow the source, and the other commands compile nothing anyway.
    if wish == "never" or not {"bdist_wheel", "build", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    sources = [
        f"src/kampfrunde/{package}/{module}.py"
        for package, modules in COMPILED.items()
        for module in modules.split()
    ]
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
