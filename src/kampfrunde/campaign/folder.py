"""The campaigns that lie side by side in a data folder, one file each."""

import hashlib
import os
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage import import_export, integrity, migrations, schema
from kampfrunde.campaign.storage.campaign_name import (
    FIRST,
    checked_name,
    stored_name,
    title_of,
    unused_name,
)
from kampfrunde.core.base.errors import NotFound, StorageError
from kampfrunde.core.base.records import Message

_SCRATCH = ".transfer-"
_DAY = 24 * 3600


@dataclass(frozen=True)
class Listing:
    """`problem` is why it cannot be opened."""

    id: str
    path: Path
    title: str | Message
    size: int
    backups: list[Path]
    problem: StorageError | None


class Folder:
    """Any thread may call it, but only one at a time. It never touches an open `Campaign`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._deleted_folder = path / "deleted"
        self._last_opened = path / "last-campaign"

    def campaigns(self, own: Path | None = None) -> list[Listing]:
        """`own` is the one that the caller has open, and so is not examined."""
        return [_listing(each, each != own) for each in _files(self.path)]

    def deleted(self) -> list[Listing]:
        return [_listing(each, False) for each in _files(self._deleted_folder)]

    def find(self, campaign_id: str, deleted: bool = False) -> Path:
        for path in _files(self._deleted_folder if deleted else self.path):
            if _id_of(path) == campaign_id:
                return path
        raise NotFound("error.no_such_campaign")

    def open_last(self) -> tuple[Campaign, StorageError | None]:
        """If the last one is refused, gives another that opens, and that refusal."""
        last = FIRST
        with suppress(OSError):
            last = os.fsdecode(self._last_opened.read_bytes()).strip()
        refusals: list[StorageError] = []
        paths = _files(self.path) or [self.path / FIRST]
        for path in sorted(paths, key=lambda each: each.name != last):
            try:
                return Campaign(path), refusals[0] if refusals else None
            except StorageError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def switch_to(self, path: Path) -> Campaign:
        campaign = Campaign(path)
        with suppress(OSError):  # A full disk must not keep the GM from looking.
            self._last_opened.write_bytes(os.fsencode(path.name))
        return campaign

    def note_first_example(self) -> bool:
        """True only once, whatever the campaign."""
        try:
            (self.path / "first-example").touch(exist_ok=False)
        except OSError:
            return False
        return True

    def create(self, name: str) -> str:
        """Gives its id."""
        with self.scratch() as scratch:
            return self._adopt(scratch / "new", checked_name(name), None)

    def import_(self, upload: Path, fallback_name: str) -> str:
        """`upload` lies in a `scratch` folder. Gives the new campaign's id."""
        checked = upload.with_name("checked")
        backup = import_export.read_upload(upload, checked)
        return self._adopt(checked, _name_in(checked) or fallback_name, backup)

    def delete(self, path: Path) -> None:
        if isinstance(refusal := _examine(path), integrity.FileInUse):
            raise refusal
        _move(path, self._deleted_folder)

    def restore(self, path: Path) -> None:
        _move(path, self.path)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """On the campaigns' own disk, so that a finished file can be moved in at once."""
        with integrity.explained(self.path):
            for left in self.path.glob(f"{_SCRATCH}*"):  # by a server that was killed
                with suppress(OSError):
                    if left.stat().st_mtime < time.time() - _DAY:
                        shutil.rmtree(left)
            with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=self.path) as scratch:
                yield Path(scratch)

    def _adopt(self, source: Path, name: str, backup: Path | None) -> str:
        with Campaign(source) as campaign:
            campaign.rename(unused_name(name, [_name_in(each) for each in _files(self.path)]))
        path = _new_path(self.path)
        with integrity.explained(path):
            if backup:
                backup.rename(path.with_name(path.name + "".join(backup.suffixes[-2:])))
            source.rename(path)
        return _id_of(path)


def _files(folder: Path) -> list[Path]:
    # macOS leaves a hidden "._" file beside each one on some drives.
    found = (each for each in folder.glob("[!.]*.sqlite3") if each.is_file())
    return sorted(found, key=lambda each: (each.name != FIRST, each.name))


def _id_of(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]


def _new_path(folder: Path) -> Path:
    """Never an earlier one's, whose tabs may still be open."""
    return folder / f"campaign-{time.strftime('%Y%m%d')}-{secrets.token_hex(4)}.sqlite3"


def _move(path: Path, folder: Path) -> None:
    """With the journal that a crash has left, which belongs to it."""
    with integrity.explained(path):
        folder.mkdir(exist_ok=True)
        target = _new_path(folder) if (folder / path.name).exists() else folder / path.name
        path.rename(target)
        with suppress(FileNotFoundError):
            Path(f"{path}-journal").rename(f"{target}-journal")


def _listing(path: Path, examine: bool) -> Listing:
    with integrity.explained(path):
        size, backups = path.stat().st_size, migrations.backups_of(path)
    refusal = _examine(path) if examine else None
    return Listing(_id_of(path), path, title_of(_name_in(path), path), size, backups, refusal)


def _name_in(path: Path) -> str | None:
    query = "SELECT value FROM settings WHERE name = ?"
    with suppress(sqlite3.Error, UnicodeDecodeError), integrity.reader(path) as connection:
        for (value,) in connection.execute(query, [schema.NAME]):
            return stored_name(value)
    return None


def _examine(path: Path) -> StorageError | None:
    """What opening would say, without changing or migrating the file."""
    try:
        with integrity.explained(path):
            integrity.look_without_touching(path)
            with integrity.reader(path, heed_locks=True) as connection:
                if integrity.has_content(path):
                    integrity.check_whole(connection, path)
    except StorageError as refusal:
        # A commit that was cut short is rolled back by opening, which a reader cannot do.
        code = getattr(refusal.__cause__, "sqlite_errorcode", None)
        return None if code == sqlite3.SQLITE_READONLY_ROLLBACK else refusal
    return None
