"""Check a stream of texts, a batch at a time."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from statistics import fmean

from lexbuild.check import confirm, locate
from lexbuild.check.context import Context
from lexbuild.check.english.context import EnglishContext
from lexbuild.check.fit import log_soundness
from lexbuild.check.judge import Judge, Judgement
from lexbuild.check.report import (
    CONFIRM_MODEL,
    THRESHOLD,
    CheckedClause,
    CheckOptions,
    Code,
    Counts,
    Finding,
    Report,
    Verdict,
)
from lexbuild.check.silence import Allowed
from lexbuild.check.verdicts import overruled
from lexbuild.clauses.clause import Construction
from lexbuild.clauses.reader import tree_of
from lexbuild.clauses.sentences import ReadSentence
from lexbuild.clauses.tree import Tree
from lexbuild.corpus.paragraphs import split_long
from lexbuild.corpus.passage import Markup, Passage, clean
from lexbuild.errors import InputError
from lexbuild.lexicon import StoredLexicon, built_in
from lexbuild.lexicon.analysis import Analysis, ClauseAnalysis, Part

# A parser that finds no verb in a sentence is weak evidence against it. "It is late" has one.
_NO_VERB, _ONLY_COPULA = -2.0, 0.0
_NO_TEXT = -20.0
_PLENTY = 100
"""With so many uses of a verb, a corpus speaks for itself even where it is unsure."""
_UNJUDGED = Judgement(0.0, 0.0, Verdict.UNKNOWN)


@dataclass
class _Draft:
    """A report in the making. A very long text arrives in several pieces."""

    offset: int = 0
    doubt: float = 0.0
    fits: dict[tuple[str, ...], float] = field(default_factory=dict)
    """By the words of each clause, so that one counts once however often it is repeated."""
    clauses: list[CheckedClause] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    counts: Counts = field(default_factory=Counts)


class Checker:
    def __init__(self, lexicon: StoredLexicon, options: CheckOptions) -> None:
        if unknown := options.keys() - CheckOptions.__annotations__.keys():
            raise TypeError(f"check has no option {', '.join(sorted(unknown))}.")
        if not 0.5 <= (threshold := options.get("threshold", THRESHOLD)) <= 1:
            raise InputError(f"The threshold is a confidence from 0.5 to 1, not {threshold}.")
        codes = frozenset(map(_code, _listed(options.get("ignore", ()))))
        language = lexicon.language
        self._verbs = {
            lemma
            for typed in _listed(options.get("ignore_verbs", ()))
            for name in (typed, language.lemma(typed, "VERB"))
            for lemma in (name, *(v.lemma for v in lexicon.matches(name)[:1]))
        }
        self._allowed, self._known = Allowed(options.get("allow", ())), options.get("known")
        model = options.get("confirm")
        if model in (True, CONFIRM_MODEL) and not language.has_reader:
            raise InputError(f"{CONFIRM_MODEL} knows English. Name another with --confirm-model.")
        confirmer = confirm.load(CONFIRM_MODEL if model is True else model) if model else None
        self._lexicon, self._judge = lexicon, Judge(threshold, codes, confirmer)
        self._falls_back = language.has_reader and not lexicon.is_built_in
        self._falls_back &= options.get("fallback", True)
        self._context = EnglishContext if language.fixed_order else Context

    def check(self, passages: Iterable[Passage]) -> Iterator[Report]:
        """One report for each passage, in order, even if reading a later one fails."""
        wholes: deque[Passage | None] = deque()
        failure: list[InputError] = []
        language = self._lexicon.build.language

        def pieces() -> Iterator[Passage]:
            try:
                for passage in passages:
                    prose = passage.markup is Markup.NONE
                    cut = list(split_long(passage, language)) if prose else [passage]
                    wholes.extend([*[None] * (len(cut) - 1), passage])
                    yield from cut
            except InputError as error:
                failure.append(error)

        draft = _Draft()
        for batch in self._lexicon.analyzer.batches(pieces()):
            self._in_english = cache(partial(_by_built_in, batch))
            for analysis in batch:
                self._add(draft, analysis)
                if (whole := wholes.popleft()) is not None:
                    yield _report(draft, whole, analysis)
                    draft = _Draft()
        if failure:
            raise failure[0]

    def _add(self, draft: _Draft, analysis: Analysis) -> None:
        clauses = iter(analysis.clauses)
        for sentence in analysis.sentences:
            self._sentence(draft, analysis, sentence, [next(clauses) for _ in sentence.clauses])
        draft.offset += len(analysis.text)

    def _sentence(
        self, draft: _Draft, analysis: Analysis, sentence: ReadSentence, read: list[ClauseAnalysis]
    ) -> None:
        tree = tree_of(sentence.tokens, self._lexicon.language)
        judgements, findings = [], []
        for clause in read:
            judgement = _UNJUDGED
            in_code = locate.is_in_code(analysis, sentence, draft.offset, clause.clause.token)
            if clause.clause.construction is not Construction.ATTRIBUTIVE and not in_code:
                if clause.verb not in self._verbs:
                    judgement, found = self._clause(analysis, clause, tree, draft.offset)
                    findings += found
                judgements.append(judgement)
                said = clause.verb, *(part.word.lower() for part in clause.arguments)
                draft.fits.setdefault(said, judgement.fit)
            draft.clauses.append(_checked(clause, judgement, draft.offset))
        if not judgements and not any(map(str.isalnum, sentence.text)):
            return
        if not judgements:
            verbless = _ONLY_COPULA if any(t.upos == "AUX" for t in sentence.tokens) else _NO_VERB
            draft.fits[sentence.text.lower(),] = verbless
        draft.doubt = max([draft.doubt, *(judgement.doubt for judgement in judgements)])
        draft.findings += sorted(findings, key=lambda finding: finding.start)
        judged = sum(judgement.verdict is not Verdict.UNKNOWN for judgement in judgements)
        draft.counts += Counts(
            sentences=1,
            judged_sentences=int(judged > 0),
            flagged_sentences=int(bool(findings)),
            clauses=len(judgements),
            judged_clauses=judged,
            doubted_clauses=sum(judgement.is_withheld for judgement in judgements),
        )

    def _clause(
        self, analysis: Analysis, clause: ClauseAnalysis, tree: Tree, offset: int
    ) -> tuple[Judgement, list[Finding]]:
        judge, lexicon, entry = self._judge, self._lexicon, self._lexicon[clause.verb]
        is_excused = partial(locate.is_excused, analysis, clause.sentence, offset)
        judgement = judge.weigh(self._context(clause, tree, lexicon), is_excused)
        if self._falls_back and judgement.verdict is Verdict.UNKNOWN and entry.count < _PLENTY:
            lexicon = built_in()
            anew = EnglishContext(self._in_english()[id(clause)], tree, lexicon)
            # Fits compare only within one lexicon.
            judgement = replace(judge.weigh(anew, is_excused), fit=judgement.fit)
        source = "English" if lexicon.is_built_in else "corpus"
        if (corrected := overruled(judgement, clause, entry, judge.ignored)) is not judgement:
            judgement, source = corrected, "corpus"
        if judgement.fault is None:
            return judgement, []
        found = locate.finding(analysis, clause, judgement.fault, offset, source)
        if self._is_silenced(analysis.passage, found):
            return replace(judgement, verdict=Verdict.OK), []
        return judgement, [found]

    def _is_silenced(self, passage: Passage, finding: Finding) -> bool:
        return (
            passage.silenced
            or finding in self._allowed
            or bool(self._known and self._known(finding))
        )


def _by_built_in(batch: Sequence[Analysis]) -> dict[int, ClauseAnalysis]:
    """How the built-in lexicon labels each clause of a batch, by the clause's identity."""
    pairs = zip(batch, built_in().analyzer.labelled(batch), strict=True)
    return {id(a): b for own, anew in pairs for a, b in zip(own.clauses, anew.clauses, strict=True)}


def _listed(names: Iterable[str]) -> list[str]:
    """Names as people give them: one string or several, with commas or without."""
    given = [names] if isinstance(names, str) else names
    return [name for each in given for part in each.split(",") if (name := clean(part).lower())]


def _code(name: str) -> Code:
    try:
        return Code(name)
    except ValueError:
        raise InputError(f"No finding has the code {name!r}. Codes: {', '.join(Code)}.") from None


def _report(draft: _Draft, passage: Passage, last: Analysis) -> Report:
    text = passage.raw if passage.markup is Markup.NONE else last.text
    # A mean, so that length neither helps nor harms; but good clauses cannot dilute a fault.
    score = fmean(draft.fits.values()) + log_soundness(draft.doubt) if draft.fits else _NO_TEXT
    # A record with no text is an output that could not be judged; a blank line is only layout.
    counts = draft.counts if draft.fits or passage.verbatim else Counts(sentences=1)
    return Report(
        passage.line, text, score, tuple(draft.findings), tuple(draft.clauses), counts, passage
    )


def _checked(clause: ClauseAnalysis, judgement: Judgement, offset: int) -> CheckedClause:
    def moved(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(replace(p, start=p.start + offset) for p in parts) if offset else parts

    arguments, adjuncts = moved(clause.arguments), moved(clause.adjuncts)
    start, verdict = clause.start + offset, judgement.verdict
    score = judgement.fit + log_soundness(judgement.doubt)
    return CheckedClause(clause.verb, start, clause.structure, arguments, adjuncts, score, verdict)
