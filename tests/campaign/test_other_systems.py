"""What Windows and macOS do to a campaign's file, brought about on any system."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.storage.default_folder import windows_folder
from kampfrunde.campaign.storage.integrity import uri_of
from kampfrunde.core.base.errors import InputError


def test_a_windows_path_becomes_a_uri_without_a_host():
    assert uri_of(PureWindowsPath(r"\\nas\Spiele\a #1.db")) == "file:////nas/Spiele/a%20%231.db"
    assert uri_of(PureWindowsPath(r"C:\Jörg\100%.db")) == "file:///C:/J%C3%B6rg/100%25.db"


@pytest.mark.skipif(os.name != "posix", reason="takes //tmp for /tmp")
def test_sqlite_opens_the_uri_of_a_network_path(tmp_path):
    Campaign(path := tmp_path / "Jörg's #1? 100%.sqlite3").close()
    uri = uri_of(PureWindowsPath(f"/{path}"))
    with closing(sqlite3.connect(f"{uri}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM fights").fetchone() == (0,)


@pytest.mark.skipif(os.name != "posix", reason="SQLite allows for this byte only on Unix")
def test_campaigns_are_made_on_a_macs_fat_drive(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def as_on_fat(path, **options):
        if isinstance(path, Path) and not (path.exists() and path.stat().st_size):
            path.write_bytes(b"S")
        return connect(path, **options)

    monkeypatch.setattr(sqlite3, "connect", as_on_fat)
    folder = Folder(tmp_path)
    with folder.open_last()[0] as first:
        assert first.fights() == []
    folder.create("Second")
    (tmp_path / "interrupted.sqlite3").write_bytes(b"S")
    assert [each.problem for each in folder.campaigns()] == [None] * 3
    Campaign(tmp_path / "interrupted.sqlite3").close()
    with folder.scratch() as scratch:
        (scratch / "upload").write_bytes(b"S")
        with pytest.raises(InputError, match="not a Kampfrunde campaign"):
            folder.import_(scratch / "upload", "Nothing")


@pytest.fixture
def usual(tmp_path):
    return tmp_path.resolve() / "AppData" / "Local" / "kampfrunde"


@pytest.fixture
def safe(tmp_path):
    return tmp_path.resolve() / "Saved Games" / "Kampfrunde"


def in_store_python(usual, version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return usual.parent / "Packages" / package / "LocalCache" / "Local" / usual.name


def used(folder, changed=1_700_000_000):
    folder.mkdir(parents=True)
    (folder / "campaign.sqlite3").write_text(str(changed))
    os.utime(folder / "campaign.sqlite3", (changed, changed))
    return folder


def test_new_campaigns_lie_outside_appdata_and_old_ones_stay(usual, safe):
    assert windows_folder(usual, safe) == (safe, [])
    used(usual)
    assert windows_folder(usual, safe) == (usual, [])


def test_the_latest_folder_moves_out_of_a_store_python_and_the_others_are_named(usual, safe):
    older = used(in_store_python(usual, "3.13"))
    used(in_store_python(usual, "3.12"), 1_800_000_000)
    for _ in range(2):
        assert windows_folder(usual, safe) == (safe, [older])
    assert (safe / "campaign.sqlite3").read_text() == "1800000000"


@pytest.mark.skipif(os.name != "posix", reason="a link stands in for the redirection")
def test_the_running_store_pythons_folder_is_preferred(usual, safe):
    later = used(in_store_python(usual, "3.13"), 1_800_000_000)
    usual.symlink_to(used(in_store_python(usual, "3.12")))
    assert windows_folder(usual, safe) == (safe, [later])
    assert (safe / "campaign.sqlite3").read_text() == "1700000000"


def test_a_folder_that_cannot_move_is_used_where_it_is(usual, safe):
    packaged = used(in_store_python(usual, "3.12"))
    safe.parent.write_text("in the way")
    assert windows_folder(usual, safe) == (packaged, [])


def test_a_new_folder_without_campaigns_does_not_block_the_move(usual, safe):
    used(in_store_python(usual, "3.12"))
    safe.mkdir(parents=True)
    (safe / "secret").write_text("key")
    assert windows_folder(usual, safe) == (safe, [])
    assert (safe / "campaign.sqlite3").exists()
