"""Correct a lexicon one act at a time. Each is saved, applied, and can be undone.

An act names the version of the entry that its author saw. It is refused if the file or the senses
have changed since, so no one's work is written over.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from msgspec import json

from lexbuild.build.recipe import from_lexicon
from lexbuild.corrections import files
from lexbuild.corrections.acts import Worksheet
from lexbuild.corrections.applying import correct_verbs, differ, folder_of, require_correctable
from lexbuild.corrections.contents import Contents
from lexbuild.corrections.drafts import drafted, path_for, usable_folder
from lexbuild.corrections.files import File
from lexbuild.corrections.notes import Note
from lexbuild.errors import InputError
from lexbuild.lexicon import Entry, StoredLexicon
from lexbuild.store import corrections, provenance
from lexbuild.store.connection import Store
from lexbuild.store.draft import amending


class Outdated(InputError):
    """The entry is no longer as it was seen."""


@dataclass(frozen=True)
class Step:
    """An act that was done."""

    said: str
    changes: tuple[tuple[str, int, int], ...]
    """Each sense whose count it changed: its label, its count, and the change."""
    before: str | None
    after: str
    """These two are the file's text."""


@dataclass(frozen=True)
class Sheet:
    """How things stand with one verb."""

    path: Path
    version: str
    file: File | None
    is_applied: bool
    mistake: str
    """Why the file cannot be read, if so."""
    notes: tuple[Note, ...]
    last: Step | None
    """The act that can be undone."""

    @property
    def contents(self) -> Contents:
        return self.file.contents if self.file else Contents()


class Editor:
    """It remembers its acts, to undo them. Give it one act at a time."""

    def __init__(self, db: Path) -> None:
        self._db, self._steps = db, defaultdict[str, list[Step]](list)

    def sheet(self, lexicon: StoredLexicon, entry: Entry) -> Sheet:
        store = Store(lexicon.connection, self._db)
        folder, row = folder_of(store, self._db), corrections.applied(store).get(entry.lemma)
        path, file, mistake = folder / (row.file if row else files.name_for(entry.lemma)), None, ""
        try:
            if not (row and path.exists()) and (row or folder.exists()):
                path = path_for(lexicon, entry, folder)
            held = files.held(path)
            file = None if held is None else files.read(path)
        except InputError as error:
            held, mistake = b"", str(error)
        state = held, row and row.source, corrections.state(store, entry.verb)
        last = next(reversed(self._steps[entry.lemma]), None)
        return Sheet(
            path,
            sha256(repr(state).encode()).hexdigest()[:20],
            file,
            not mistake and not ((row or file) and differ(row, file)),
            mistake,
            tuple(json.decode(row.notes, type=list[Note])) if row else (),
            last if last and file and last.after == file.text else None,
        )

    def corrected(self, lexicon: StoredLexicon) -> dict[str, bool]:
        """The verbs that have a file, and whether each is done."""
        applied = corrections.applied(Store(lexicon.connection, self._db))
        return {verb: bool(row.done) for verb, row in applied.items() if lexicon[verb].verb.id}

    def act(self, verb: str, version: str, change: Callable[[Worksheet], str]) -> None:
        """`change` returns what it did, in words."""
        with self._opened(verb, version) as (store, entry, sheet):
            if not sheet.is_applied:
                raise Outdated(f"{sheet.path.name} was changed elsewhere. Apply it first.")
            worksheet = Worksheet(
                entry, sheet.file or files.parse(sheet.path, drafted(entry, None))
            )
            said, file, before = change(worksheet), worksheet.file(), _counts(entry)
            self._save(store, entry, sheet, file)
            after = _counts(StoredLexicon(_store=store)[entry.lemma])
        # Once a sense is gone, the numbers of the rest no longer match.
        old = [count for _, count in before] if len(before) <= len(after) else []
        changes = tuple(
            (label, count, count - was)
            for (label, count), was in zip(after, [*old, *[0] * len(after)], strict=False)
            if old and count != was
        )
        step = Step(said, changes, sheet.file.text if sheet.file else None, file.text)
        self._steps[entry.lemma].append(step)

    def undo(self, verb: str, version: str) -> None:
        with self._opened(verb, version) as (store, entry, sheet):
            if sheet.last is None:
                raise Outdated("There is nothing left to undo.")
            before = sheet.last.before
            self._save(
                store, entry, sheet, None if before is None else files.parse(sheet.path, before)
            )
        self._steps[entry.lemma].pop()

    def apply(self, verb: str) -> None:
        """Apply the verb's file as it is now, and no other."""
        with self._opened(verb, None) as (store, entry, sheet):
            self._correct(store, entry, sheet.file)

    @contextmanager
    def _opened(self, verb: str, version: str | None) -> Iterator[tuple[Store, Entry, Sheet]]:
        """This holds the lexicon's lock, which a rebuild needs too."""
        with amending(self._db) as store:
            require_correctable(store, self._db)
            lexicon = StoredLexicon(_store=store)
            entry = lexicon[verb] if lexicon[verb].count else lexicon.entry(verb)
            sheet = self.sheet(lexicon, entry)
            if sheet.mistake:
                raise InputError(sheet.mistake)
            if version not in (None, sheet.version):
                raise Outdated(
                    f"The entry of {entry.lemma!r} has changed since this page was drawn: in "
                    "another tab, in its file, or by a rebuild."
                )
            yield store, entry, sheet

    def _save(self, store: Store, entry: Entry, sheet: Sheet, file: File | None) -> None:
        """The file is written only once its corrections are known to apply."""
        before = files.held(sheet.path)
        self._correct(store, entry, file)
        now = None if before is None else files.read(sheet.path)
        if now != sheet.file or files.held(sheet.path) != before:
            raise Outdated(f"{sheet.path.name} has just been changed elsewhere.")
        if file is None:
            sheet.path.unlink()
        else:
            files.write(sheet.path, file.text, before)

    def _correct(self, store: Store, entry: Entry, file: File | None) -> None:
        folder = usable_folder(store, self._db)
        correct_verbs(store, {entry.lemma: file}, lambda _: None)
        provenance.set_option(store, "edits", from_lexicon(folder, self._db))


def _counts(entry: Entry) -> list[tuple[str, int]]:
    found = [(each.name or f"sense {each.sense}", each.count) for each in entry.senses(0)]
    return found or [("sense 1", entry.count)]
