"""Write an entry as a file of corrections that changes nothing yet."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import tomlkit

from lexbuild.build.recipe import remembered_folder
from lexbuild.corpus.decoding import printable
from lexbuild.corrections import files
from lexbuild.corrections.applying import folder_of
from lexbuild.corrections.contents import Contents, Pattern, folded
from lexbuild.corrections.files import File
from lexbuild.errors import InputError, LexiconError
from lexbuild.lexicon import Entry, Sense, StoredLexicon, Structure
from lexbuild.store.connection import Store
from lexbuild.store.opening import open_store

_KEYS = {
    "sense": 'sentences, examples = ["the [verb] marked"]; words, patterns, expressions = [...]',
    "structure": 'reading, phrase, definition = "..."; examples, join = [...]; hide, wrong = true',
    "expression": 'reword, definition = "..."; examples = [...]; hide = true',
}


def draft(
    verb: str, db: str | Path = "lexicon.db", folder: str | Path | None = None, done: bool = False
) -> Path:
    """Write a verb's file, or add to it what the entry has gained, and return its path.

    A file that has a mistake is left as it is, unless it is to be marked as `done`.
    """
    target = Path(db)
    with closing(open_store(target)) as store:
        lexicon = StoredLexicon(_store=store)
        if not lexicon.build.has_evidence:
            raise LexiconError(
                f"{target} has no sentences to correct. Give --db a lexicon of yours."
            )
        entry = lexicon.entry(verb)
        path = path_for(lexicon, entry, usable_folder(store, target, folder))
        before = files.held(path)
        try:
            file = None if before is None else files.read(path)
        except InputError:
            if done:
                raise
            return path
        text = drafted(entry, file, done)
    if not file or text != file.text:
        files.write(path, text, before)
    return path


def drafted(entry: Entry, file: File | None, done: bool = False) -> str:
    """The text of a file that mentions all that the entry lists."""
    if file is None:
        return "\n".join([*_opening(entry, done), *_unmentioned(entry)])
    document = tomlkit.parse(file.text)
    if done:
        document["done"] = True
    text, added = document.as_string(), list(_unmentioned(entry, file.contents))
    return "\n".join([text.rstrip("\n"), "", *added]) if added else text


def usable_folder(store: Store, target: Path, given: str | Path | None = None) -> Path:
    folder = Path(given or folder_of(store, target))
    # One that has gone missing is not made anew.
    if folder != remembered_folder(store, target):
        folder.mkdir(exist_ok=True)
    return folder


def path_for(lexicon: StoredLexicon, entry: Entry, folder: Path) -> Path:
    """The file that corrects a verb, or else the name for a new one."""
    for path in files.paths_in(folder):
        verb = files.verb_named_by(path)
        with suppress(InputError):
            verb = files.read(path).verb
        if lexicon.matches(verb)[:1] == [entry.verb]:
            return path
    if (path := folder / files.name_for(entry.lemma)).exists():
        raise InputError(f"{printable(path)} corrects another verb. Rename it.")
    return path


def _quoted(text: str) -> str:
    return tomlkit.string(text).as_string()


def _comment(*parts: object) -> str:
    return printable("# " + "  ".join(str(part) for part in parts if part))


def _opening(entry: Entry, done: bool) -> Iterator[str]:
    yield f"verb = {_quoted(entry.lemma)}"
    yield f"done = {str(done).lower()}\n"
    yield "# Each block below may have more keys:"
    yield from (f"# [[{name}]]  {keys}" for name, keys in _KEYS.items())
    yield "# To join senses, list both in one keep. A deleted sense's clauses go to the rest.\n"
    senses = entry.senses()
    for sense in senses:
        yield from sense_block(sense)
    if not senses:
        yield '# [[sense]]\n# name = ""\n# definition = ""\n'


def sense_block(sense: Sense) -> Iterator[str]:
    example = sense.example.bracketed if sense.example else ""
    yield "[[sense]]"
    yield _comment(f"{sense.count:,} uses", ", ".join(sense.words))
    yield from (_comment(each.reading or each.structure) for each in sense.structures[:3])
    if sense.key and sense.name:
        yield _comment(example)
    yield f"keep = [{_quoted(sense.name if sense.key and sense.name else example)}]"
    yield f"name = {_quoted(sense.name or '')}"
    yield 'definition = ""\n'


def _unmentioned(entry: Entry, contents: Contents | None = None) -> Iterator[str]:
    """What a person added is not among them, even if they have since taken it out."""
    contents = contents or Contents()
    patterns = [Pattern.parse(p) for each in contents.structure for p in (each.pattern, *each.join)]
    for found in entry.structures(None, 2):
        own = Pattern({each.slot: each.filler for each in found.arguments})
        is_slotted = not any(slot.startswith("arg") for slot in own.slots)
        if is_slotted and not found.edited and not any(each.selects(own) for each in patterns):
            patterns.append(own)
            yield from _block("structure", f"pattern = {_quoted(str(own))}", found)
    texts = [text for each in contents.expression for text in (each.text, each.reword)]
    texts += (text for sense in contents.sense for text in sense.expressions)
    for found in entry.expressions(None, 2):
        if found.expression and not found.edited and found.expression not in map(folded, texts):
            yield from _block("expression", f"text = {_quoted(found.expression)}", found)


def _block(name: str, key: str, found: Structure) -> Iterator[str]:
    yield f"[[{name}]]"
    yield key
    yield _comment(f"{found.support:,} sentences", found.structure, found.reading)
    yield from (_comment(example.bracketed) for example in found.examples)
    yield ""
