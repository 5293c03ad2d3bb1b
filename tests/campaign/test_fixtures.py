"""Every release must open the campaigns of all earlier ones. docs/storage.md says how."""

import json
import lzma

import pytest

from kampfrunde.campaign import store
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.storage.migrations import current_version
from support.fights import WORDS
from support.fixtures import FIXTURES, contents, differences, required_fields

RELEASES = sorted(each.parent.name for each in FIXTURES.glob("*/campaign.sqlite3.xz"))
ADVICE = (
    "Groups have campaigns like this one. Never regenerate or edit a released fixture: keep the "
    "old name, or write a migration (docs/storage.md)."
)
# Release 0.1.0 pinned every record class, also bases and others that no fight can hold.
NEVER_STORED = """
    core.Arena core.EncounterFile core.Entry core.Event core.FighterEntry core.IfSmall core.Odds
    core.Question core.Record core.Sheet core.Snapshot core.Sourced core.Spelling core.Spellings
    core.Stroke ennya.Definitions ennya.Gear ennya.StarterData ennya.Worn ennya.Zone
    trauma.Definitions trauma.Gait trauma.Secretive trauma.StarterData
""".split()  # noqa: SIM905


def kept(release, name):
    return json.loads((FIXTURES / release / name).read_text(encoding="utf-8"))


def unpacked(release, path):
    path.write_bytes(lzma.decompress((FIXTURES / release / "campaign.sqlite3.xz").read_bytes()))
    return path


def test_the_first_manuals_example_on_storage_still_runs(tmp_path):
    with store.Campaign(unpacked("0.1.0", tmp_path / "campaign.sqlite3")) as campaign:
        journals = (campaign.open(each.id) for each in campaign.fights())
        journal = next(it for it in journals if it.questions)
        asked = journal.questions[0].id
        journal.answer(asked, None)
        assert asked not in [each.id for each in journal.questions]


def test_there_is_a_fixture():
    assert RELEASES


@pytest.mark.parametrize("imported", [False, True], ids=["opened", "imported"])
@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_campaign_is_whole_and_can_be_played_on(tmp_path, release, imported):
    expected, folder = kept(release, "expected.json"), Folder(tmp_path)
    if imported:
        del expected["invitations"]
        with folder.scratch() as scratch:
            path = folder.find(folder.import_(unpacked(release, scratch / "upload"), "-"))
    else:
        path = unpacked(release, tmp_path / "campaign.sqlite3")
    with Campaign(path, durable=False) as campaign:
        found = json.loads(json.dumps(contents(campaign)))
        assert not list(differences(expected, found)), ADVICE
        for summary in campaign.fights():
            play_on(campaign.open(summary.id))


def play_on(journal):
    assert journal.notices == [], ADVICE
    names = journal.checkpoint.snapshot.names()
    for words in WORDS.values():
        assert all(words.event(each, names) for each in journal.events())
        assert all(words.question(each, names) for each in journal.questions)
    for question in journal.questions[:1]:
        journal.answer(question.id, None)
        assert question not in journal.questions
    journal.play_out()
    assert journal.checkpoint.snapshot.over


@pytest.mark.parametrize("release", RELEASES)
def test_the_stored_classes_keep_their_names_and_need_no_more_fields(release):
    """No migration rewrites a fight's lines, so this holds for every format."""
    required = required_fields()
    for name, fields in kept(release, "classes.json").items():
        if name not in ("format", *NEVER_STORED):
            assert set(required[name].split()) <= set(fields.split()), ADVICE


def test_the_current_format_has_a_fixture():
    formats = [kept(release, "classes.json")["format"] for release in RELEASES]
    assert current_version() in formats, "Run tests/fixtures/write_campaign.py."
