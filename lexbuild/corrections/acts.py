"""The acts of correcting an entry, each a small change to its file. Comments and order stay."""

from collections.abc import Iterable, Mapping, MutableMapping, MutableSequence, Sequence
from typing import Any

import msgspec
import tomlkit
from tomlkit.items import Table

from lexbuild.corrections import files
from lexbuild.corrections.contents import Contents, Pattern, Structure, folded, mistakes
from lexbuild.corrections.drafts import drafted, sense_block
from lexbuild.corrections.files import File
from lexbuild.errors import InputError
from lexbuild.lexicon import ALL, Entry

Block = MutableMapping[str, Any]
_OF_A_SENSE = ("keep", "sentences", "examples", "words", "patterns", "expressions")


class Worksheet:
    """A verb's file while it is being changed. Senses have the numbers that the entry shows."""

    def __init__(self, entry: Entry, file: File) -> None:
        self._entry, self._path = entry, file.path
        self._document = tomlkit.parse(file.text)
        self._added: list[Table] = []

    def file(self) -> File:
        """Raises `InputError` if the acts have made a mistake."""
        if self._added:
            self._added.pop().add(tomlkit.nl())
        _refuse_mistakes(msgspec.convert(self._document.unwrap(), Contents))
        return files.parse(self._path, self._document.as_string())

    def mark_done(self, done: bool) -> None:
        """Marking it also accepts all that the entry lists."""
        if done:
            self._document = tomlkit.parse(drafted(self._entry, self.file()))
        self._document["done"] = done

    def add_sense(self, **values: str | Sequence[str]) -> int:
        """It draws its clauses from the others. Returns its number."""
        self._senses()
        _update(self._append("sense"), values)
        return len(self._senses())

    def join_senses(self, number: int, other: int) -> None:
        """`other` becomes a part of the first, whose name and definition stay if it has them."""
        if number == other:
            raise InputError("Choose another sense to join it to.")
        kept, joined = self.sense(number), self.sense(other)
        for key in _OF_A_SENSE:
            _extend(kept, key, joined.get(key, ()))
        _update(kept, {key: kept.get(key) or joined.get(key, "") for key in ("name", "definition")})
        del self._senses()[other - 1]

    def discard_sense(self, number: int) -> None:
        """Its clauses go to the others."""
        kept = self.sense(number).get("keep", ())
        if len(self._senses()) == 1:
            raise InputError("A verb needs a sense, so its only one cannot be discarded.")
        _extend(self._document, "discard", kept)
        del self._senses()[number - 1]

    def move(self, sentences: Iterable[str], number: int) -> None:
        """Pin them to a sense. One that was another sense's example is so no longer."""
        own = self.sense(number)
        for sentence in sentences:
            for other in (each for each in self._senses() if each is not own):
                for key in ("sentences", "examples"):
                    _remove(other, key, sentence)
            if not _has(own, "examples", sentence):
                _extend(own, "sentences", [sentence])

    def add_example(self, sentence: str, part: Block) -> None:
        """`part` is a block that `sense`, `structure` or `expression` returned."""
        if any(part is each for each in self._document.get("sense", ())):
            for each in self._senses():
                for key in ("sentences", "examples"):
                    _remove(each, key, sentence)
        _extend(part, "examples", [sentence])

    def remove_example(self, sentence: str, part: Block) -> None:
        plain = _unmarked(sentence)
        for typed in [each for each in part.get("examples", ()) if _unmarked(each) == plain]:
            _remove(part, "examples", typed)

    def describe(self, part: Block, **values: str | bool | Sequence[str]) -> None:
        """Set keys of a block. One with an empty value is taken out."""
        _update(part, values)

    def join_structures(self, pattern: str, other: str) -> None:
        """The clauses of `other` count as the first pattern's."""
        _extend(self.structure(pattern), "join", [other])

    def file_expression(self, text: str, number: int) -> None:
        """Under a sense, which its clauses then have."""
        own = self.expression(text)
        for sense in self._document.get("sense", ()):
            for typed in (own["text"], own.get("reword", "")):
                _remove(sense, "expressions", typed)
        _extend(self.sense(number), "expressions", [str(own["text"])])

    def structure(self, pattern: str) -> Block:
        """The block of a pattern, which is added if there is none."""
        _refuse_mistakes(Contents(structure=(Structure(pattern),)))
        wanted = Pattern.parse(pattern)
        blocks = {str(Pattern.parse(each["pattern"])): each for each in self._blocks("structure")}
        selecting = (blocks[each] for each in blocks if Pattern.parse(each).selects(wanted))
        found = blocks.get(str(wanted), next(selecting, None))
        return self._append("structure", pattern=pattern) if found is None else found

    def expression(self, text: str) -> Block:
        """The block of an expression, by its text or its new wording. It is added if need be."""
        for block in self._blocks("expression"):
            if folded(text) in (folded(block["text"]), folded(block.get("reword", ""))):
                return block
        return self._append("expression", text=text)

    def sense(self, number: int) -> Block:
        if not 1 <= number <= len(self._senses()):
            raise InputError(f"{self._entry.lemma!r} has no sense {number}.")
        return self._senses()[number - 1]

    def _senses(self) -> MutableSequence[Block]:
        """A file that says nothing of senses first gets those of the entry."""
        if not self._blocks("sense"):
            written = "\n".join(line for each in self._entry.senses() for line in sense_block(each))
            for block in tomlkit.parse(written).unwrap().get("sense", ()):
                self._append("sense", **block)
        if not self._blocks("sense") and (best := self._entry.concordance(ALL).best()):
            self._append("sense", keep=[best.bracketed])
        return self._blocks("sense")

    def _blocks(self, name: str) -> MutableSequence[Block]:
        found: MutableSequence[Block] = self._document.get(name, [])
        return found

    def _append(self, name: str, **values: Any) -> Block:
        if not self._blocks(name):
            self._document.pop(name, None)
            self._document[name] = tomlkit.aot()
        self._blocks(name).append(values)
        block = self._blocks(name)[-1]
        if isinstance(block, Table):
            block.trivia.indent = "\n"
            self._added.append(block)
        return block


def _refuse_mistakes(contents: Contents) -> None:
    """With no line, since they are not in the file yet."""
    for _, what in mistakes(contents):
        raise InputError(what[0].upper() + what[1:])


def _update(block: Block, values: Mapping[str, str | bool | Sequence[str]]) -> None:
    for key, value in values.items():
        if value and block.get(key) != value:
            block[key] = value
        elif not value and block.get(key):
            del block[key]


def _has(block: Block, key: str, typed: str) -> bool:
    return folded(typed) in map(folded, block.get(key, ()))


def _extend(block: Block, key: str, values: Iterable[str]) -> None:
    for typed in map(str, values):
        if not _has(block, key, typed):
            block.setdefault(key, tomlkit.array().multiline(True))
            block[key].append(typed)


def _remove(block: Block, key: str, typed: str) -> None:
    for each in [each for each in block.get(key, ()) if folded(each) == folded(typed)]:
        block[key].remove(each)
        if not block[key]:
            del block[key]


def _unmarked(sentence: str) -> str:
    return folded(sentence.replace("[", "").replace("]", ""))
