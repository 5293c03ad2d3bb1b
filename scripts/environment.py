"""Keeps the local environment `.venv` in step with the source, and runs a command in it.

    environment.py start ARGS       kampfrunde ARGS
    environment.py test ARGS        pytest ARGS; the rules' tests also against the interpreted build
    environment.py benchmark NAME   a script in benchmarks/
    environment.py lint             the linters, the type checkers and the import rules

It uses the standard library alone, and reports on standard error, which `--json` needs.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
BUILD_FILES = ("pyproject.toml", "setup.py", "README.md")
NO_TESTS = 5  # pytest's exit status when the arguments select none
LEFTOVERS = ("__pycache__", "*.egg-info")


def fingerprint(paths: list[Path]) -> str:
    settings = [os.environ.get(name) for name in ("KAMPFRUNDE_COMPILE", "MYPYC_OPT_LEVEL")]
    digest = hashlib.sha256(f"{ROOT} {settings}".encode())
    for path in sorted(paths):
        digest.update(str(path).encode() + path.read_bytes())
    return digest.hexdigest()


def source_files() -> list[Path]:
    files = (ROOT / "src" / "kampfrunde").rglob("*")
    return [path for path in files if path.is_file() and "__pycache__" not in path.parts]


def run_quietly(*command: str) -> None:
    finished = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(f"{finished.stdout}{finished.stderr}\nSetting up {VENV} failed.")


def pip_install(*arguments: str) -> None:
    constraints = str(ROOT / "constraints.txt")
    run_quietly(PYTHON, "-m", "pip", "install", "--constraint", constraints, *arguments)


def install_project() -> None:
    print("Setting up Kampfrunde. Compiling the rules takes a few minutes.", file=sys.stderr)
    # A copy is built, so that no stale file of an earlier build ends up in the package.
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(
            ROOT / "src", Path(folder, "src"), ignore=shutil.ignore_patterns(*LEFTOVERS)
        )
        for name in BUILD_FILES:
            shutil.copy(ROOT / name, folder)
        pip_install(folder)


def install_extra(name: str) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pip_install(*project["dependencies"], *project["optional-dependencies"][name])


@contextmanager
def alone() -> Iterator[None]:
    """A second start waits for the first one's install."""
    VENV.mkdir(exist_ok=True)
    with (VENV / "lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def prepare(*parts: str) -> None:
    """Each part is "project" or the name of an extra."""
    settings = [ROOT / "pyproject.toml", ROOT / "setup.py", ROOT / "constraints.txt"]
    with alone():
        if not shutil.which("pip", path=BIN) or not shutil.which("python", path=BIN):
            for stamp in VENV.glob("*.stamp"):
                stamp.unlink()
            run_quietly(sys.executable, "-m", "venv", str(VENV))
        for part in parts:
            stamp = VENV / f"{part}.stamp"
            wanted = fingerprint(settings + source_files() * (part == "project"))
            if stamp.exists() and stamp.read_text() == wanted:
                continue
            stamp.unlink(missing_ok=True)
            if part == "project":
                install_project()
            else:
                install_extra(part)
            stamp.write_text(wanted)


def start(arguments: list[str]) -> int:
    prepare("project")
    command = [PYTHON, "-P", "-m", "kampfrunde", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    prepare("test")
    pytest = [PYTHON, "-m", "pytest", "-q"]
    source = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    # Compiling takes one core, so the interpreted rules are tested meanwhile.
    with tempfile.TemporaryFile() as report:
        with subprocess.Popen(
            [*pytest, "-m", "rules", "-p", "no:cacheprovider", *arguments],
            cwd=ROOT,
            env=source,
            stdout=report,
            stderr=subprocess.STDOUT,
        ) as interpreted:
            prepare("project")
            no_browser = subprocess.call([PYTHON, str(ROOT / "scripts" / "chromium.py")])
            print("The installed build:", flush=True)
            installed = subprocess.call(
                [*pytest, "-n", "auto", "--dist=worksteal", *arguments], cwd=ROOT
            )
        print("The rules' source, interpreted:", flush=True)
        report.seek(0)
        sys.stdout.buffer.write(report.read())
        sys.stdout.flush()
    if no_browser:
        print("There is no browser, so the pages were not tested in one.", file=sys.stderr)
    return installed or (0 if interpreted.returncode == NO_TESTS else interpreted.returncode)


def benchmark(arguments: list[str]) -> int:
    scripts = {path.stem: path for path in (ROOT / "benchmarks").glob("*.py")}
    if not arguments or arguments[0] not in scripts:
        sys.exit(f"Name a benchmark: {', '.join(sorted(scripts))}")
    prepare("project", "test")
    # They start a server and a browser as the tests do.
    helpers = {"PYTHONPATH": os.pathsep.join(str(ROOT / each) for each in ("tests", "scripts"))}
    command = [PYTHON, str(scripts[arguments[0]]), *arguments[1:]]
    return subprocess.call(command, env=os.environ | helpers)


def lint_javascript() -> int:
    npm = shutil.which("npm")
    if not npm:
        print("Checking the JavaScript needs Node.js 20 or newer, with npm.", file=sys.stderr)
        return 1
    stamp, wanted = ROOT / "node_modules" / "lint.stamp", fingerprint([ROOT / "package.json"])
    with alone():
        if not stamp.exists() or stamp.read_text() != wanted:
            options = ("--include=dev", "--no-package-lock", "--ignore-scripts", "--no-audit")
            if subprocess.call([npm, "install", *options, "--no-fund"], cwd=ROOT):
                return 1
            stamp.write_text(wanted)
    failures = [subprocess.call([npm, "run", name], cwd=ROOT) for name in ("lint", "types")]
    return int(any(failures))


def lint(_: list[str]) -> int:
    prepare("lint")
    checks = (
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy", "--strict"],
        ["lint-imports"],
    )
    source = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    with ThreadPoolExecutor(1) as beside:
        javascript = beside.submit(lint_javascript)
        failures = [
            subprocess.call(
                [str(BIN / tool), *options], cwd=ROOT, env=source if tool != "mypy" else None
            )
            for tool, *options in checks
        ]
    return int(any([*failures, javascript.result()]))


if __name__ == "__main__":
    try:
        sys.exit(
            {"start": start, "test": test, "lint": lint, "benchmark": benchmark}[sys.argv[1]](
                sys.argv[2:]
            )
        )
    except KeyboardInterrupt:
        sys.exit(130)
