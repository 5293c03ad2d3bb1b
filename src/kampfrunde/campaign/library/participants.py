"""Characters in fights: which fight counts for each, and storing what it does to them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.campaign.library.catalogue import ReadRow
from kampfrunde.campaign.library.contents import character_sheet
from kampfrunde.campaign.library.entry_reader import EntryReader
from kampfrunde.campaign.library.missing_entries import missing_entries
from kampfrunde.campaign.library.participant_queries import ParticipantQueries
from kampfrunde.campaign.storage.arrivals import arrivals
from kampfrunde.campaign.storage.entry_table import EntryTable, Row
from kampfrunde.campaign.storage.fight_summaries import summary_of
from kampfrunde.campaign.storage.participant_table import ParticipantTable
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Message, message, updated
from kampfrunde.core.content.character_state import CharacterState, NewName, Participant
from kampfrunde.core.content.lasting_values import values_of
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.schema.validation import as_written
from kampfrunde.core.system.contract import System
from kampfrunde.core.system.sheet_builder import SheetBuilder


class Participants(ParticipantQueries):
    def __init__(
        self, system: System, entry_table: EntryTable, table: ParticipantTable, reader: EntryReader
    ) -> None:
        super().__init__(system, entry_table, table, reader)
        # By character, the fight, round and sheet that were stored last. Most commits change none.
        self._stored: dict[int, tuple[tuple[int, int], Sheet | None]] = {}
        self._with_next_commit: dict[int, Callable[[], object]] = {}
        self._database.on_rollback.append(self._stored.clear)

    # What a fight does

    def on_commit(self, fight_id: int, checkpoint: Checkpoint) -> None:
        """Within the commit's transaction."""
        if action := self._with_next_commit.pop(fight_id, None):
            action()
        changed = []
        for character, old in list(self._table.of(fight_id).items()):
            if (new := self.updated_participant(fight_id, character, old, checkpoint)) is not old:
                self._table.store(fight_id, character, new)
                row = self._entry_table.row(character)
                if row.fight == fight_id and (followed := self.followed(row)) != row:
                    changed.append(followed)
        if changed:
            self._entry_table.write(changed, None)
            self._entry_table.forget_redo(self._system.name)
            if rows := self.missing_entries(changed):
                self._entry_table.write(rows, message("change.saved", name=self.name(rows[0])))

    @contextmanager
    def with_next_commit(self, fight_id: int, action: Callable[[], object]) -> Iterator[None]:
        self._with_next_commit[fight_id] = action
        try:
            yield
        finally:
            self._with_next_commit.pop(fight_id, None)

    def updated_participant(
        self, fight_id: int, character: int, participant: Participant, checkpoint: Checkpoint
    ) -> Participant:
        """The same object if nothing that lasts has changed."""
        fighter = participant.fighter
        # Someone who joins while a correction waits is not in the settled snapshot.
        snapshots = checkpoint.settled_snapshot(), checkpoint.snapshot
        found = ((it, each) for each in snapshots for it in each.fighters if it.id == fighter)
        sheet, snapshot = next(found, (None, checkpoint.snapshot))
        # A condition's time runs out although the sheet stays the same.
        moment = fight_id, snapshot.round if sheet and sheet.conditions else 0
        known = self._stored.get(character)
        if known and known[0] == moment and known[1] is sheet:
            return participant
        self._stored[character] = moment, sheet
        # Once an arrival is undone, someone else may come under the same id.
        is_them = not participant.late or fighter in arrivals(checkpoint)
        with self._database.reading():
            return participant.showing(self._system, sheet if is_them else None, snapshot)

    def followed(self, row: Row) -> Row:
        """With all that their fight has done to them by now."""
        state = self.state(row) if row.fight else None
        with self._database.reading():
            return replace(row, data=state.entry()) if state else row

    def missing_entries(self, rows: list[Row]) -> list[Row]:
        """New entries for what they have gained in a fight, and the catalogue does not have."""
        fighting = (each for each in rows if each.fight and each.tracking and not each.deleted)
        gained = [self._table.of(row.fight or 0)[row.id or 0].gained for row in fighting]
        return missing_entries(self._reader, rows, gained)

    # Which fight counts

    def send(
        self,
        fight_id: int,
        checkpoint: Checkpoint,
        sheets: Mapping[int, Sheet],
        what: Message | None,
        late: bool = False,
    ) -> None:
        """`sheets` are how the characters enter it. Without `what` it does not count for them."""
        with self._database.transaction():
            entries = [self._reader.read(self._entry_table.row(each)) for each in sheets]
            sheet_builder = self._reader.catalogue().needed_by(entries).sheet_builder
            rows = []
            for entry, (character, sheet) in zip(entries, sheets.items(), strict=True):
                state = self._edited(entry.row, entry, sheet_builder)
                start, earlier = (
                    values_of(self._system, sheet),
                    self._table.of(fight_id).get(character),
                )
                pauses = (*(earlier.pauses if earlier else ()), state.first_pause(start))
                participant = Participant(
                    fighter=sheet.id,
                    start=start,
                    now=start,
                    late=late,
                    pauses=pauses,
                    first_pause=len(pauses) - 1,
                )
                self._stored.pop(character, None)
                participant = self.updated_participant(fight_id, character, participant, checkpoint)
                self._table.store(fight_id, character, participant)
                if what:
                    state = state.with_pause(fight_id, participant.first_pause).with_latest(
                        fight_id
                    )
                    rows.append(self._switched(entry.row, state, fight_id))
            self._write(rows, what)

    def make_count(self, fight_id: int) -> None:
        """For all who are in it. They get what has happened there while it did not count."""
        with self._database.transaction():
            rows = [
                self._switched(row, self._refreshed(row).with_latest(fight_id), fight_id)
                for row in self.present(fight_id)
                if row.fight != fight_id
            ]
            self._write(rows, self._counted(fight_id))

    def after_deleting_or_restoring(self, fight_id: int) -> None:
        """Of the fights that were made to count for a character, the latest that is left does."""
        by_fight: dict[int, list[Row]] = {}
        for row in map(self._entry_table.row, list(self._table.of(fight_id))):
            state = self.state(row) if row.system == self._system.name else None
            fights = reversed(state.tracking.fights if state else ())
            latest = next((it for it in fights if summary_of(self._database, it)), None)
            if latest and latest != row.fight and fight_id in (latest, row.fight):
                # One who is unplayable stays as they are, and the fight's screen says so.
                with suppress(InputError):
                    switched = self._switched(row, self._refreshed(row), latest)
                    by_fight.setdefault(latest, []).append(switched)
        for latest, rows in by_fight.items():
            self._write(rows, self._counted(latest))

    def _switched(self, row: Row, state: CharacterState, fight_id: int) -> Row:
        character = row.id or 0
        if (leaving := state.fight) and leaving != fight_id:
            with self._database.reading():
                left = self._table.of(leaving)[character]
                paused = updated(left, {"pauses": (*left.pauses, state.pause())})
            self._table.store(leaving, character, paused)
            state = state.with_pause(leaving, len(left.pauses))
        with self._database.reading():
            participant = self._table.of(fight_id)[character]
            state = state.counting(fight_id, participant)
            data = state.entry()
        return replace(_with_state(row, state), data=data, fighter=participant.fighter)

    def _counted(self, fight_id: int) -> Message:
        summary = summary_of(self._database, fight_id)
        return message("change.counted", title=summary.title if summary else f"#{fight_id}")

    def _write(self, rows: list[Row], what: Message | None) -> None:
        self._entry_table.write([*rows, *self.missing_entries(rows)], what)

    # What an edit does

    def tracked(
        self, entry: ReadRow, sheet_builder: SheetBuilder, repairs: bool, name: NewName | None
    ) -> Row:
        """A character's row with new data, from which the fight that counts goes on."""
        old = self._entry_table.row(entry.row.id) if entry.row.id else entry.row
        return _with_state(entry.row, self._edited(old, entry, sheet_builder, repairs, name))

    def _refreshed(self, row: Row) -> CharacterState:
        entry = self._reader.read(row)
        return self._edited(row, entry, self._reader.catalogue().needed_by([entry]).sheet_builder)

    def _edited(
        self,
        old: Row,
        new: ReadRow,
        sheet_builder: SheetBuilder,
        repairs: bool = True,
        name: NewName | None = None,
    ) -> CharacterState:
        sheet, entry = character_sheet(sheet_builder, new), as_written(new.record)
        if state := self.state(old):
            with self._database.reading():
                return state.edited(entry, sheet, repairs, name)
        return CharacterState.first(self._system, entry, sheet)


def _with_state(row: Row, state: CharacterState) -> Row:
    tracking, fighter = state.tracking.model_dump_json(), row.fighter if state.fight else None
    return replace(row, tracking=tracking, fight=state.fight, fighter=fighter)
