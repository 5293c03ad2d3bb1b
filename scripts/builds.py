"""Compiled copies of the package, each in a folder that is named after its source.

As a script, it makes one: builds.py FOLDER PIP_COMMAND...
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from locks import locked

ROOT = Path(__file__).resolve().parent.parent
BUILD_FILES = ("pyproject.toml", "setup.py", "README.md")
LEFTOVERS = ("__pycache__", "*.egg-info")
KEPT = 2  # A table that is still open may be running the build before the newest.


def fingerprint(paths: list[Path], *settings: str | None) -> str:
    digest = hashlib.sha256(f"{ROOT} {settings}".encode())
    for path in sorted(paths):
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()[:16]


def source_fingerprint(root: Path) -> str:
    """Of all the source, since mypyc also builds in the types and constants of other modules."""
    files = [root / "pyproject.toml", root / "setup.py"]
    for folder, inner, names in os.walk(root / "src" / "kampfrunde"):
        inner[:] = [name for name in inner if name != "__pycache__"]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    return fingerprint(files, os.environ.get("MYPYC_OPT_LEVEL"))


def copy_project(folder: Path) -> None:
    """A copy is built, so that no stale file of an earlier build ends up in the package."""
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns(*LEFTOVERS))
    for name in BUILD_FILES:
        shutil.copy(ROOT / name, folder)


def has_compiler() -> bool:
    if sys.platform == "win32":
        programs = os.environ.get("PROGRAMFILES(X86)", "")
        return Path(programs, "Microsoft Visual Studio", "Installer", "vswhere.exe").exists()
    # Without Apple's tools, `clang` is a stand-in that opens a dialog.
    if sys.platform == "darwin":
        return not subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return bool(shutil.which(shlex.split(compiler)[0]))


def failure_log(folder: Path) -> Path:
    return folder.with_suffix(".log")


def build(folder: Path, pip_install: Sequence[str]) -> None:
    """Leaves the whole folder or a failure's log; if it is interrupted, neither."""
    work = folder.with_name("work")
    with locked(folder.with_name("lock")):
        if folder.exists() or source_fingerprint(ROOT) != folder.name:
            return
        failure_log(folder).unlink(missing_ok=True)
        shutil.rmtree(work, ignore_errors=True)
        copy_project(work / "project")
        finished = subprocess.run(
            [*pip_install, "--no-deps", "--target", str(work / "built"), str(work / "project")],
            # A killed pip leaves its temporary files, and here the next build removes them.
            env=os.environ | {"KAMPFRUNDE_COMPILE": "always", "TMPDIR": str(work)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        if finished.returncode > 0:
            failure_log(folder).write_bytes(finished.stdout)
        # The source may have been edited since the folder was named.
        elif finished.returncode == 0 and source_fingerprint(ROOT) == folder.name:
            os.utime((work / "built").rename(folder))
        shutil.rmtree(work, ignore_errors=True)
        _remove_old_builds(folder.parent)


def _remove_old_builds(parent: Path) -> None:
    folders = sorted(filter(Path.is_dir, parent.iterdir()), key=os.path.getmtime)
    for folder in folders[:-KEPT]:
        # Renamed first, so that half a build is never taken for a whole one.
        try:
            shutil.rmtree(folder.rename(parent / "work"))
        except OSError:  # Windows refuses while the build is in use.
            return


if __name__ == "__main__":
    build(Path(sys.argv[1]), sys.argv[2:])
