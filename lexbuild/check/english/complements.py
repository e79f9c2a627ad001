"""Doubt the form of an English complement: "enjoy to read", "succeed to open", "made me to cry"."""

from collections.abc import Iterator

from lexbuild.check import frames
from lexbuild.check.context import Context
from lexbuild.check.doubt import Doubt, Edit, Mend, Sign, Way
from lexbuild.check.english import inflection
from lexbuild.check.frames import Course
from lexbuild.check.prepositions import RIVALS
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, preposition
from lexbuild.model.frame_model import Shape
from lexbuild.tagging.slips import Slip

# Where a verb could end its clause, a purpose or a participle follows it this often.
_LOOSE_CLAUSE = 0.03
_FORMS = (Complement.INFINITIVE, Complement.BARE, Complement.GERUND)


def doubts(context: Context) -> Iterator[Doubt]:
    """Also of a complement that the parser took for a purpose."""
    found = next((each for each in context.clause.dependents if each.slot == "xcomp"), None)
    sort = context.clause.complement or Complement.INFINITIVE
    if not found or sort not in _FORMS or context.tokens[found.token].upos != "VERB":
        return
    if sort is Complement.BARE and not context.lexicon.catalogue.has_bare_infinitives:
        return
    start, end = found.token - (context.word(found.token - 1) == "to"), found.token + 1
    course, rates = Course.of(context.frame)._replace(complement=sort), context.frames
    bare, written = Shape(context.frame.transitive), frames.way(context, course)
    if sort is Complement.GERUND or not context.clause.complement:
        loose = _LOOSE_CLAUSE * rates.unfinished(bare)
        written = written._replace(likelihood=written.likelihood + loose)

    lemma = context.tokens[found.token].lemma.lower()
    gerund = inflection.gerund(context.lexicon[lemma])
    options = [
        (frames.way(context, course._replace(complement=other)), text)
        for other, text in zip(_FORMS, (f"to {lemma}", lemma, gerund), strict=True)
        if other is not sort
    ]
    for slot in rates.governed(bare)[:RIVALS]:
        if gerund and (seen := context.entry.fillers.by_type(slot).get("GERUND")):
            count = seen.arguments - seen.intransitive if bare.transitive else seen.intransitive
            words = f"{context.verb} {'someone ' * bare.transitive}{preposition(slot)} doing"
            options.append(
                (Way(words, count, count / rates.total), f"{preposition(slot)} {gerund}")
            )
    sign = Sign(found.token, Slip.OTHER_FORM)
    mends = [Mend(way, sign, Edit(start, end, text)) for way, text in options if text]
    message = f"'{context.verb}' does not go on as '{written.words}'"
    yield frames.doubt(context, Code.UNATTESTED_PATTERN, start, message, written, mends)
