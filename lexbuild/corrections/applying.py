"""Make a lexicon's corrections those of a folder, and say what needs a look."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec import json

from lexbuild.build.recipe import from_lexicon, remembered_folder
from lexbuild.corpus.decoding import printable
from lexbuild.corrections import files
from lexbuild.corrections.correction import Correction
from lexbuild.corrections.files import File
from lexbuild.corrections.notes import Kind, Note, Notes
from lexbuild.errors import InputError, LexiconError
from lexbuild.lexicon import StoredLexicon, Verb
from lexbuild.store import corrections, edits, provenance
from lexbuild.store.connection import Store
from lexbuild.store.draft import amending
from lexbuild.store.opening import open_store
from lexbuild.store.replacement import with_added_columns


@dataclass(frozen=True)
class Applied:
    """What a folder changed."""

    corrected: tuple[str, ...]
    """The verbs whose files were new or had changed."""
    restored: tuple[str, ...]
    """Those whose files are gone, and whose entries are as they were induced."""
    notes: tuple[Note, ...]
    """Of the corrected ones."""


def apply(
    folder: str | Path | None = None,
    db: str | Path = "lexicon.db",
    say: Callable[[str], None] = lambda _: None,
) -> Applied:
    """Apply a folder of corrections, by default the last one. A mistake in it changes nothing."""
    target = Path(db)
    with amending(target) as store:
        require_correctable(store, target)
        folder = Path(folder or folder_of(store, target))
        given, last = files.read_folder(folder), remembered_folder(store, target)
        if not given and last and last.resolve() != folder.resolve():
            raise InputError(
                f"{printable(folder)} has no .toml file. The corrections are in {printable(last)}."
            )
        applied = correct(store, given, say)
        provenance.set_option(store, "edits", from_lexicon(folder, target))
    return applied


def require_correctable(store: Store, target: Path) -> None:
    if not provenance.build(store).has_evidence:
        raise LexiconError(f"{target} is a copy for sharing. Correct the lexicon it came from.")
    if changed := with_added_columns(store, corrections.OF_A_VERB):
        raise LexiconError(
            f"{target} has columns that you added (in {', '.join(changed)}), which corrections "
            "would empty. Move them to a table of your own."
        )


def folder_of(store: Store, target: Path) -> Path:
    """The last that was applied, or else `edits` beside the lexicon."""
    return remembered_folder(store, target) or target.parent / "edits"


def correct(store: Store, given: Sequence[File], say: Callable[[str], None]) -> Applied:
    """Only the verbs whose files differ from those that were applied are touched."""
    by_verb = files_by_verb(StoredLexicon(_store=store), given)
    return correct_verbs(store, {verb: by_verb.get(verb) for verb in _stale(store, by_verb)}, say)


def _stale(store: Store, by_verb: Mapping[str, File]) -> list[str]:
    applied = corrections.applied(store)
    return [verb for verb in {*applied, *by_verb} if differ(applied.get(verb), by_verb.get(verb))]


def correct_verbs(
    store: Store, by_verb: Mapping[str, File | None], say: Callable[[str], None]
) -> Applied:
    """A verb with no file gets its induced entry back."""
    lexicon = StoredLexicon(_store=store)
    verbs = [_exactly(lexicon, lemma) for lemma in sorted(by_verb)]
    notes: list[Note] = []
    with edits.changing(store, verbs):
        for verb in verbs:
            corrections.withdraw(store, verb)
        lexicon = StoredLexicon(_store=store, say=say)
        for verb in verbs:
            if file := by_verb.get(verb.lemma):
                notes += _correct(store, lexicon, verb, file)
    return Applied(
        tuple(verb.lemma for verb in verbs if by_verb[verb.lemma]),
        tuple(verb.lemma for verb in verbs if not by_verb[verb.lemma]),
        tuple(notes),
    )


def _exactly(lexicon: StoredLexicon, lemma: str) -> Verb:
    return next((v for v in lexicon.matches(lemma) if v.lemma == lemma), Verb(0, lemma, 0))


def differ(row: corrections.Applied | None, file: File | None) -> bool:
    return not (row and file and (row.file, row.source) == (printable(file.path.name), file.text))


def files_by_verb(lexicon: StoredLexicon, given: Sequence[File]) -> dict[str, File]:
    """By the name of the entry, which may have another spelling."""
    found: dict[str, File] = {}
    for file in given:
        lemma = next((verb.lemma for verb in lexicon.matches(file.verb)), file.verb)
        if (other := found.setdefault(lemma, file)) is not file:
            names = f"{printable(other.path)} and {printable(file.path)}"
            raise InputError(f"{names} both correct {lemma!r}. Make them one file.")
    return found


def _correct(store: Store, lexicon: StoredLexicon, verb: Verb, file: File) -> Notes:
    notes, induced = Notes(verb.lemma, file), None
    if verb.count:
        induced = corrections.packed(store, verb)
        Correction(store, lexicon, verb, file.contents, notes).apply()
    else:
        notes.add(Kind.UNMATCHED, f"The lexicon has no entry for {verb.lemma!r}.")
    name, noted = printable(file.path.name), json.encode(list(notes)).decode()
    row = corrections.Applied(verb.lemma, name, file.text, file.contents.done, noted)
    corrections.record(store, row, induced)
    return notes


def review(db: str | Path = "lexicon.db") -> list[Note]:
    """What needs a look in the corrected entries, verb by verb."""
    with closing(open_store(Path(db))) as store:
        applied, folder = corrections.applied(store), folder_of(store, Path(db))
        notes = [n for row in applied.values() for n in json.decode(row.notes, type=list[Note])]
        given = files.read_folder(folder) if applied or folder.exists() else []
        present = files_by_verb(StoredLexicon(_store=store), given)
        stale = _stale(store, present)
    for verb in stale:
        name = printable(present[verb].path.name) if verb in present else applied[verb].file
        what = "is new or has changed" if verb in present else "is gone"
        notes.append(Note(verb, Kind.UNAPPLIED, name, None, f"It {what}. Run: lexbuild apply"))
    return sorted(notes, key=lambda note: (note.verb, list(Kind).index(note.kind), note.line or 0))
