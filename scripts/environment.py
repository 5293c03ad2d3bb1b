"""Keeps the local environment `.venv` in step with the source, and runs a command in it.

    environment.py start ARGS       kampfrunde ARGS, compiled if there is a build, else from source
    environment.py start --compile  makes that build now
    environment.py test ARGS        pytest ARGS; the rules' tests also against the interpreted build
    environment.py benchmark NAME   a script in benchmarks/
    environment.py lint             the linters, the type checkers and the import rules

It uses the standard library alone, and reports on standard error, which `--json` needs.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import builds
import tether
from builds import ROOT, fingerprint
from locks import locked

WINDOWS = sys.platform == "win32"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = str(BIN / ("python.exe" if WINDOWS else "python"))
PIP_INSTALL = [PYTHON, "-m", "pip", "install", "--no-input", "-c", str(ROOT / "constraints.txt")]
PYTEST = [PYTHON, "-m", "pytest", "-q"]
NO_TESTS = 5  # pytest's exit status when the arguments select none


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run_quietly(*command: str) -> None:
    """Shows a dot every two seconds, and the command's output only if it fails."""
    with (
        tempfile.TemporaryFile() as log,
        tether.start(command, stdout=log, stderr=log) as running,
    ):
        while running.returncode is None:
            try:
                running.wait(2)
            except subprocess.TimeoutExpired:
                print(".", end="", file=sys.stderr, flush=True)
        say(".")
        if running.returncode:
            log.seek(0)
            sys.exit(f"{log.read().decode(errors='replace')}\nSetting up {VENV} failed.")


def install(part: str) -> None:
    if part == "project":
        slow = " Compiling the rules takes a few minutes." if builds.has_compiler() else ""
        say(f"Installing Kampfrunde.{slow}")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            builds.copy_project(Path(folder))
            run_quietly(*PIP_INSTALL, folder)
        return
    purpose = "that Kampfrunde uses" if part == "start" else f"for `{part}`"
    say(f"Installing the libraries {purpose}. This needs the internet, once.")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extra = project["optional-dependencies"].get(part, [])
    run_quietly(*PIP_INSTALL, *project["dependencies"], *extra)


def environment_works() -> bool:
    """It does not if making it was interrupted, or if its Python has been removed."""
    settings = VENV / "pyvenv.cfg"
    if not all(map(os.path.exists, (settings, PYTHON, BIN / ("pip.exe" if WINDOWS else "pip")))):
        return False
    lines = settings.read_text(encoding="utf-8").splitlines()
    homes = [line.removeprefix("home = ") for line in lines if line.startswith("home = ")]
    return all(map(os.path.exists, homes))


def wanted_stamp(part: str) -> str:
    settings = [ROOT / "pyproject.toml", ROOT / "constraints.txt"]
    if part != "project":
        return fingerprint(settings)
    wish = os.environ.get("KAMPFRUNDE_COMPILE")
    return fingerprint(settings, builds.source_fingerprint(ROOT), wish)


def is_stamped(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text() == wanted


def prepare(part: str) -> None:
    """The part is "start" for the dependencies alone, the name of an extra, or "project"."""
    stamp, wanted = VENV / f"{part}.stamp", wanted_stamp(part)
    if environment_works() and is_stamped(stamp, wanted):
        return
    with locked(VENV / "lock"):
        if not environment_works():
            say(f"Setting up Kampfrunde in {VENV}.")
            for each in VENV.glob("*.stamp"):
                each.unlink()
            shutil.rmtree(VENV / "compiled", ignore_errors=True)
            shutil.rmtree(BIN, ignore_errors=True)
            run_quietly(sys.executable, "-m", "venv", str(VENV))
        if not is_stamped(stamp, wanted):
            stamp.unlink(missing_ok=True)
            install(part)
            stamp.write_text(wanted)


def opens_the_table(arguments: list[str]) -> bool:
    if {"-h", "--help", "--version"}.intersection(arguments):
        return False
    rest = arguments[2:] if arguments[:1] == ["--lang"] else arguments
    return [each for each in rest if not each.startswith("--lang=")][:1] in ([], ["serve"])


def build_command(folder: Path) -> list[str]:
    return [sys.executable, builds.__file__, str(folder), *PIP_INSTALL]


def compile_now(folder: Path) -> None:
    if folder.exists():
        return
    say("Compiling the rules. This takes a few minutes, a C compiler and the internet.")
    run_quietly(*build_command(folder))
    if not folder.exists():
        sys.exit(f"Compiling failed. The cause is in {builds.failure_log(folder)}.")


def compile_in_background(folder: Path) -> subprocess.Popen[bytes] | None:
    """After a failure, only `--compile` or a change to the source tries again."""
    if folder.exists() or not builds.has_compiler():
        return None
    if (log := builds.failure_log(folder)).exists():
        say(f"Compiling the rules failed; see {log}. To try again, start with --compile.")
        return None
    say("The rules compile in the background while the table is open, for faster simulations.")
    nowhere = subprocess.DEVNULL
    return tether.start(build_command(folder), idle=True, stdout=nowhere, stderr=nowhere)


def start(arguments: list[str]) -> int:
    prepare("start")
    folder = VENV / "compiled" / builds.source_fingerprint(ROOT)
    if arguments == ["--compile"]:
        compile_now(folder)
        say("The rules are compiled.")
        return 0
    wish, background = os.environ.get("KAMPFRUNDE_COMPILE"), None
    if wish == "always":
        compile_now(folder)
    elif wish != "never" and opens_the_table(arguments):
        background = compile_in_background(folder)
    # The folder comes first even before it exists, so that a worker that starts later finds it.
    paths = [ROOT / "src"] if wish == "never" else [folder, ROOT / "src"]
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    settings["KAMPFRUNDE_BUILD"] = "" if wish == "never" else str(folder)
    command = [PYTHON, "-P", "-m", "kampfrunde", *arguments]
    if not WINDOWS:
        if background and background.stdin:
            os.set_inheritable(background.stdin.fileno(), True)
        os.execve(PYTHON, command, settings)
    return tether.call_on_windows(command, env=settings)


def test_installed(arguments: list[str]) -> int:
    prepare("project")
    no_browser = subprocess.call([PYTHON, str(ROOT / "scripts" / "chromium.py")])
    print("The installed build:", flush=True)
    status = subprocess.call([*PYTEST, "-n", "auto", "--dist=worksteal", *arguments], cwd=ROOT)
    if no_browser:
        print("There is no browser, so the pages were not tested in one.", file=sys.stderr)
    return status


def test(arguments: list[str]) -> int:
    prepare("test")
    if not builds.has_compiler():  # Then the installed build is the interpreted one.
        return test_installed(arguments)
    # Compiling takes one core, so the interpreted rules are tested meanwhile.
    with tempfile.TemporaryFile() as report:
        with subprocess.Popen(
            [*PYTEST, "-m", "rules", "-p", "no:cacheprovider", *arguments],
            cwd=ROOT,
            env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
            stdout=report,
            stderr=subprocess.STDOUT,
        ) as interpreted:
            installed = test_installed(arguments)
        print("The rules' source, interpreted:", flush=True)
        report.seek(0)
        sys.stdout.buffer.write(report.read())
        sys.stdout.flush()
    return installed or (0 if interpreted.returncode == NO_TESTS else interpreted.returncode)


def benchmark(arguments: list[str]) -> int:
    scripts = {path.stem: path for path in (ROOT / "benchmarks").glob("*.py")}
    if not arguments or arguments[0] not in scripts:
        sys.exit(f"Name a benchmark: {', '.join(sorted(scripts))}")
    prepare("test")
    prepare("project")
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
    with locked(VENV / "lock"):
        if not is_stamped(stamp, wanted):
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
