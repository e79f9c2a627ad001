"""Find what would be lost by writing over an existing file."""

import stat
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from lexbuild.english.spellings import one_spelling
from lexbuild.errors import LexiconError
from lexbuild.store.connection import Store, claims_to_be_lexicon
from lexbuild.store.edits import edited, is_recorded
from lexbuild.store.opening import open_store
from lexbuild.store.schema import columns, descriptions


def refuse_foreign(target: Path) -> bool:
    """Whether `target` is a lexicon. A file that is not one is never written over."""
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return False
    if not target.is_file() or not claims_to_be_lexicon(target):
        raise LexiconError(f"{target} is not a lexicon, so it is left alone. Give another --db.")
    if not target.stat().st_mode & stat.S_IWUSR:
        raise LexiconError(f"{target} is read-only. Make it writable, or give another --db.")
    # SQLite would replay the old file's journal into the new one.
    for suffix in ("-wal", "-journal"):
        journal = target.with_name(target.name + suffix)
        if journal.exists() and journal.stat().st_size:
            raise LexiconError(f"Another program is changing {target}. Close it, and try again.")
    return True


def losses(target: Path, paths: Collection[str], verbs: Collection[str]) -> list[str]:
    """What the lexicon at `target` has that a build of these resolved paths would not."""
    with closing(open_store(target)) as store:
        found = []
        old_paths = store.column("SELECT value FROM options WHERE name = 'path'")
        beside = target.resolve().parent
        if gone := [old for old in old_paths if not _covered(old, beside, paths)]:
            found.append(f"was built from other paths ({', '.join(gone[:3])})")
        kept = {one_spelling(verb) for verb in verbs}
        if kept and (
            more := set(map(one_spelling, store.column("SELECT lemma FROM verbs"))) - kept
        ):
            found.append(f"has verbs that --verbs leaves out ({len(more):,})")
        return found


def edits(target: Path) -> list[str]:
    """What the user has added to the lexicon at `target`, or changed in it."""
    with closing(open_store(target)) as store:
        found = []
        ours = columns()
        names = store.column("SELECT name FROM sqlite_schema WHERE type != 'index'")
        if added := [name for name in names if name not in ours and not name.startswith("sqlite_")]:
            found.append(f"has tables, views or triggers that you added ({', '.join(added)})")
        if changed := with_added_columns(store, [d.name for d in descriptions() if not d.is_view]):
            found.append(f"has columns that you added (in {', '.join(changed)})")
        if tables := edited(target):
            if is_recorded(target):
                found.append(f"has been edited ({', '.join(sorted(tables)[:5])})")
            else:
                found.append(
                    "has been edited, vacuumed or backed up since an older lexbuild wrote it"
                )
        return found


def _covered(old: str, beside: Path, paths: Collection[str]) -> bool:
    """Standard input cannot be read again, so it never counts as the same path."""
    before = (beside / old).resolve()
    return old != "-" and any(before.is_relative_to((beside / new).resolve()) for new in paths)


def with_added_columns(store: Store, tables: Collection[str]) -> list[str]:
    query = "SELECT name FROM pragma_table_xinfo(?)"  # This has generated columns too.
    return [t for t in sorted(tables) if set(store.column(query, t)) - set(columns()[t])]
