"""The edits of an English complement, which take its inflections."""

from collections.abc import Iterator

from lexbuild.check.edits import RIVALS, Proposal, Slip, Way
from lexbuild.check.english import inflection
from lexbuild.check.english.context import EnglishContext
from lexbuild.check.observation import Edit
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, preposition
from lexbuild.lexicon import StoredLexicon
from lexbuild.model import frames as traits
from lexbuild.model.frame_model import Shape

# Where a verb could end its clause, a purpose or a participle follows it this often.
_LOOSE_CLAUSE = 0.03
_COMPLEMENTS = {Complement.INFINITIVE: "to do", Complement.BARE: "do", Complement.GERUND: "doing"}


def proposals(context: EnglishContext, lexicon: StoredLexicon) -> Iterator[Proposal]:
    """As in "enjoy to read", "hope seeing you", "succeed to open it" and "made me to cry"."""
    rates = context.frames
    if not (after := context.verb_after) or after[0] not in _COMPLEMENTS:
        return
    shape, span = Shape(context.frame.transitive, after[0]), after[1:]
    if shape.complement is Complement.BARE and not lexicon.catalogue.has_bare_infinitives:
        return
    lemma, bare = context.tokens[span[1] - 1].lemma.lower(), Shape(shape.transitive)
    gerund, someone = inflection.gerund(lexicon[lemma]), "someone " * shape.transitive
    usual = context.frames.background.noise[traits.COMPLEMENTS[shape.complement].name].usual
    loose = (
        _LOOSE_CLAUSE
        * rates.unfinished(bare)
        * (shape.complement is Complement.GERUND or not context.clause.complement)
    )
    words, rate = someone + _COMPLEMENTS[shape.complement], rates.of_shape(shape, usual) + loose
    written = Way("xcomp", words, rates.shapes[shape], rate)

    spelt = zip(_COMPLEMENTS, (f"to {lemma}", lemma, gerund), strict=True)
    options = [
        ("xcomp", _COMPLEMENTS[sort], text, rates.shapes[shape._replace(complement=sort)])
        for sort, text in spelt
        if sort is not shape.complement
    ]
    for slot in rates.governed(bare)[:RIVALS]:
        if gerund and (seen := context.entry.fillers.by_type(slot).get("GERUND")):
            count = seen.arguments - seen.intransitive if shape.transitive else seen.intransitive
            word = preposition(slot)
            options.append((slot, f"{word} doing", f"{word} {gerund}", count))
    clear = not context.may_have_gap
    for slot, words, text, count in options:
        if text:
            meant = Way(slot, someone + words, count, count / rates.total)
            yield Proposal(
                Code.UNATTESTED_PATTERN,
                span[0],
                written,
                meant,
                Edit(*span, text),
                clear,
                Slip.OTHER_COMPLEMENT,
            )
