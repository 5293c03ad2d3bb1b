"""Prints each dependency in `pyproject.toml` pinned to its lower bound, as requirements for pip."""

import re
import tomllib
from pathlib import Path


def pins() -> list[str]:
    text = (Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8")
    dependencies = tomllib.loads(text)["project"]["dependencies"]
    return [re.sub(r">=([^,;]+)[^;]*", r"==\1", each, count=1) for each in dependencies]


if __name__ == "__main__":
    print("\n".join(pins()))
