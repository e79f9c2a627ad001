"""Turn a fault in a parsed clause into a finding in the text as it was typed."""

from lexbuild.check.doubt import Doubt, Edit, Fault
from lexbuild.check.fixes import TypedText
from lexbuild.check.report import Code, Finding, Fix
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.corpus.passage import ERASED, Markup
from lexbuild.lexicon.analysis import Analysis, ClauseAnalysis, as_typed
from lexbuild.tokens import length_in


def finding(
    analysis: Analysis, clause: ClauseAnalysis, fault: Fault, offset: int, source: str
) -> Finding:
    """`offset` is where the analysed piece starts in the whole text."""
    sentence, doubt = clause.sentence, fault.doubt
    start = _span(analysis, sentence, doubt.token)[0]
    end = _span(analysis, sentence, doubt.last or doubt.token)[1]
    first = _span(analysis, sentence, 0)[0]
    last = _span(analysis, sentence, len(sentence.tokens) - 1)[1]
    position = analysis.position(sentence, doubt.token)
    edit = fault.fix.edit if fault.fix else None
    replaces = edit and (edit.start, edit.end) == (doubt.token, doubt.token + 1)
    message = doubt.message
    if fault.fix and doubt.code is Code.WRONG_PREPOSITION:
        message = f"write '{fault.fix.way.words}', not '{doubt.written.words}'"
    return Finding(
        code=doubt.code,
        verb=clause.verb,
        slot=doubt.slot,
        message=message,
        word=analysis.text[start:end],
        start=start + offset,
        end=end + offset,
        line=position.line,
        column=position.column,
        sentence=analysis.text[first:last],
        sentence_start=first + offset,
        count=round(doubt.written.clauses),
        total=doubt.total,
        evidence=doubt.evidence,
        confidence=round(fault.confidence, 4),
        instead=doubt.usual,
        suggestion=edit.text if edit and edit.text and replaces else None,
        example=doubt.example(),
        fix=_fix(analysis, sentence, edit, offset) if edit else None,
        source=source,
    )


def is_excused(analysis: Analysis, sentence: ReadSentence, offset: int, doubt: Doubt) -> bool:
    """Code is never at fault. A noun that seems missing may be code too, or an emoji or a URL."""
    following = doubt.token + 1
    if doubt.code is Code.MISSING_ARGUMENT and following < len(sentence.tokens):
        start, end = (
            _span(analysis, sentence, doubt.token)[1],
            _span(analysis, sentence, following)[0],
        )
        is_left_out = bool(analysis.text[start:end].replace(ERASED, "").strip())
        if is_left_out or is_in_code(analysis, sentence, offset, following):
            return True
    return is_in_code(analysis, sentence, offset, doubt.token)


def is_in_code(analysis: Analysis, sentence: ReadSentence, offset: int, token: int) -> bool:
    """Whether a token is part of a piece of code."""
    if not analysis.passage.source:
        return False
    return _typed(analysis, offset).is_code(_span(analysis, sentence, token)[0])


def _typed(analysis: Analysis, offset: int) -> TypedText:
    source = analysis.passage.source[offset : offset + len(analysis.text)]
    return TypedText(analysis.text, source or analysis.text)


def _fix(analysis: Analysis, sentence: ReadSentence, edit: Edit, offset: int) -> Fix | None:
    typed = _typed(analysis, offset)
    start, end = (
        _span(analysis, sentence, edit.start)[0],
        _span(analysis, sentence, edit.end - 1)[1],
    )
    if edit.start == edit.end:
        fix = typed.insertion(end, start, edit.text)
    else:
        fix = typed.replacement(start, end, edit.text)
    return fix and Fix(fix.start + offset, fix.end + offset, fix.text)


def _span(analysis: Analysis, sentence: ReadSentence, token: int) -> tuple[int, int]:
    passage = analysis.passage
    start = sentence.segment.start + sentence.tokens[token].start
    end = start + length_in(sentence.segment.text, sentence.tokens, token)
    if passage.markup is not Markup.NONE:
        return start, end
    word, start = as_typed(passage, sentence, token)
    # The spelling leaves out any markup inside the word.
    return start, max(start + len(word), passage.raw_offset(end - 1) + 1)
