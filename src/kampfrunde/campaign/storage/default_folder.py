"""Where the campaigns lie if the user names no folder."""

import sys
import time
from pathlib import Path

from platformdirs import user_data_path

_IN_STORE_PACKAGES = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


def default_folder() -> tuple[Path, list[Path]]:
    """Gives the folder, and any others in which an earlier start has left campaigns."""
    usual = user_data_path("kampfrunde", appauthor=False)
    if sys.platform == "win32":
        return windows_folder(usual, Path.home() / "Saved Games" / "Kampfrunde")
    return usual, []


def windows_folder(usual: Path, safe: Path) -> tuple[Path, list[Path]]:
    """The Microsoft Store's Python redirects `usual` into its package, and is removed with it.

    So new campaigns go to `safe`, and a folder in such a package moves there.
    """
    packaged = [each.resolve() for each in usual.parent.glob(f"{_IN_STORE_PACKAGES}/{usual.name}")]
    packaged.sort(key=_last_change, reverse=True)
    # Resolving reveals a redirection, so the folder that this Python has used comes first.
    known = dict.fromkeys([safe, usual.resolve(), *packaged])
    chosen, *others = [each for each in known if _last_change(each)] or [safe]
    if chosen in packaged:
        try:
            safe.parent.mkdir(parents=True, exist_ok=True)
            if safe.exists():  # It has no campaign, but it may have the GM's secret.
                safe.rename(safe.with_name(f"{safe.name}-{time.strftime('%Y%m%d-%H%M%S')}"))
            chosen.rename(safe)
        except OSError:  # Another server has it open, for instance. The next start tries again.
            return chosen, others
        return safe, others
    return chosen, others


def _last_change(folder: Path) -> float:
    """0 if it holds no campaign."""
    try:
        return max((each.stat().st_mtime for each in folder.glob("*.sqlite3")), default=0)
    except OSError:
        return 0
