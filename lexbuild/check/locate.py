"""Turn a fault in a parsed clause into a finding in the text as it was typed."""

from lexbuild.check.fixes import TypedText
from lexbuild.check.observation import Edit, Fault
from lexbuild.check.report import Finding, Fix
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.corpus.passage import Markup
from lexbuild.lexicon.analysis import Analysis, ClauseAnalysis, as_typed
from lexbuild.tokens import length_in


def finding(
    analysis: Analysis, clause: ClauseAnalysis, fault: Fault, offset: int, source: str
) -> Finding:
    """`offset` is where the analysed piece starts in the whole text."""
    sentence, told = clause.sentence, fault.explain()
    start, end = _span(analysis, sentence, fault.token)
    first = _span(analysis, sentence, 0)[0]
    last = _span(analysis, sentence, len(sentence.tokens) - 1)[1]
    position = analysis.position(sentence, fault.token)
    edit = fault.edit
    replaces = edit and (edit.start, edit.end) == (fault.token, fault.token + 1)
    return Finding(
        code=fault.code,
        verb=clause.verb,
        slot=fault.slot,
        message=told.message,
        word=analysis.text[start:end],
        start=start + offset,
        end=end + offset,
        line=position.line,
        column=position.column,
        sentence=analysis.text[first:last],
        sentence_start=first + offset,
        count=fault.count,
        total=fault.total,
        evidence=told.evidence,
        confidence=round(fault.confidence, 4),
        instead=told.instead,
        suggestion=edit.text if edit and edit.text and replaces else None,
        example=told.example,
        fix=_fix(analysis, sentence, edit, offset) if edit else None,
        source=source,
    )


def is_in_code(analysis: Analysis, clause: ClauseAnalysis, offset: int) -> bool:
    """Whether the clause's verb is part of a piece of code."""
    return bool(analysis.passage.source) and _typed(analysis, offset).is_code(clause.start)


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
