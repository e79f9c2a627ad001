"""Text as a tagger should see it, and the edits that made it so.

Each step yields the edits for one kind of fault. It begins with a quick test, since most text has
none, and a pattern starts with a literal or a class where it can, which `re` finds fastest.
"""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from html.entities import html5

from lexbuild.corpus.left_out import count_words
from lexbuild.english import penn
from lexbuild.english.function_words import FUNCTION_WORDS
from lexbuild.english.hyphens import is_word, keeps_hyphen

ERASED = "\u2060"
"""Cleaning deletes this character, so a reader can blank out markup and keep every offset."""

Edit = tuple[int, int, str]
"""A start, an end, and what replaces the text between them."""
Step = Callable[[str], Iterator[Edit]]

_PLAIN = {
    **dict.fromkeys("‘’‚ʼ", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    "ſ": "s",
}


_ASCII = bytes(range(128))


def _beyond_ascii(text: str) -> str:
    """The few characters that a test need look at."""
    if text.isascii():
        return ""
    return text.encode(errors="ignore").translate(None, _ASCII).decode()


def _plain(text: str) -> str:
    """One character for another, which moves nothing."""
    if not text.isascii():
        for mark, plain in _PLAIN.items():
            text = text.replace(mark, plain)
    return text


_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};)")


def _entities(text: str) -> Iterator[Edit]:
    """As in "can&#39;t", even if it was escaped twice."""
    for found in _ENTITY.finditer(text) if "&" in text else ():
        if found[1][0] == "#" or found[1] in html5:
            yield *found.span(), _plain(html.unescape(f"&{found[1]}"))
        elif found.start(1) > found.start() + 1:  # "AT&amp;T; and"
            yield found.start(), found.start(1), "&"


_TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9]*+)(?:\s++[\w:-]++=[^<>]*+)?>")
_BLOCK_TAG = re.compile(r"(?i)p|div|li|t[dh]|h\d|blockquote")


def _tags(text: str) -> Iterator[Edit]:
    """Only those that come in pairs: in "the <b> element", the tag is a word."""
    tags = list(_TAG.finditer(text)) if "<" in text and "</" in text else []
    seen = {(tag[1].lower(), tag[0][1] == "/") for tag in tags}
    for tag in tags:
        if (tag[1].lower(), tag[0][1] != "/") in seen:
            yield *tag.span(), " " if _BLOCK_TAG.fullmatch(tag[1]) else ""


_INVISIBLE = re.compile(r"\u00ad[^\S\n]*+\n\s*+|[\u00ad\u200b\u200e\u200f\u2060\ufeff]++")


def _invisible(text: str) -> Iterator[Edit]:
    """A soft hyphen takes its line break with it."""
    if not _beyond_ascii(text).isprintable():
        for found in _INVISIBLE.finditer(text):
            yield *found.span(), ""


_COLOUR = re.compile(r"\x1b\[[0-9;]*+[A-Za-z]")


def _colours(text: str) -> Iterator[Edit]:
    """A terminal's codes, which come with text that was copied from a log."""
    for found in _COLOUR.finditer(text) if "\x1b" in text else ():
        yield *found.span(), ""


_LIGATURE_OR_ACCENTS = re.compile("[…ﬀ-ﬄ\u0300-\u036f][\u0300-\u036f]*+")


def _letters(text: str) -> Iterator[Edit]:
    """Ligatures are spelt out, and an accent is made one with its letter."""
    if not _LIGATURE_OR_ACCENTS.search(_beyond_ascii(text)):
        return
    done = 0
    for found in _LIGATURE_OR_ACCENTS.finditer(text):
        start, end = found.span()
        if found[0][0] > "\u036f":
            yield start, end, unicodedata.normalize("NFKC", found[0])
        elif start > done and text[start - 1].isalpha():
            yield start - 1, end, unicodedata.normalize("NFC", text[start - 1 : end])
        done = end


_HYPHEN_AT_BREAK = re.compile(r"-(?<=\w-)[^\S\n]*+\n\s*+(?=([^\W_]++))")
_LAST_WORD = re.compile(r"[^\W_]*+$")


def _broken_words(text: str) -> Iterator[Edit]:
    """Rejoin "re-⏎paired" and "well-⏎known", but not "pre-⏎and post-war"."""
    for found in _HYPHEN_AT_BREAK.finditer(text) if "\n" in text else ():
        start, end = found.span()
        before = _LAST_WORD.search(text, max(start - 40, 0), start)
        first, second = before[0] if before else "", found[1]
        suspended = (
            second in ("and", "or", "to") and text[found.end(1) : found.end(1) + 1].isspace()
        )
        if is_word(first + second) or not suspended:
            yield start + keeps_hyphen(first, second), end, ""


_URL_CHARACTER = r"""[^\s<>"()\[\]]"""
_URL = (
    rf"(?<![\w@.])(?i:(?:https?|ftp)://|www\.(?=\w))"
    rf"(?:{_URL_CHARACTER}|\({_URL_CHARACTER}{{1,200}}+\))+(?<![.,;:!?'])"
)
_SHORT_WORDS = "|".join(sorted(word for word in FUNCTION_WORDS if len(word) == 2))
_CITATION = (
    r"\[ ?(?:\d{1,3}+(?: ?[,;–-]? ?\d{1,3}+(?!\d))*+(?<!\d{4})|(?:note|nb|n) \d{1,3}|edit"
    r"|[a-z ]{1,30} needed|(?:by )?(?:who|whom|when|which|where)\?) ?\]"
    r"|(?<=[^\s(\"'])\[[a-c]\](?!\w)"
    # Not "m²", "km²" or "10³"
    rf"|(?=[⁰¹²³⁴-⁹])(?:(?<=[A-Za-z]{{3}})|(?<=\b(?:{_SHORT_WORDS}))|(?<=\S[.,;:!?\"']))"
    r"[⁰¹²³⁴-⁹]++(?:[-,˒–⁻][⁰¹²³⁴-⁹]++)*+"
)
# The gaps spare signs that prose uses as words: ♀ ♂, the suits, ♭ ♮ ♯.
_PICTURES = (
    "\U0001f000-\U0001faff\u231a\u231b\u23e9-\u23fa\u2600-\u263e\u2648-\u265f\u2668"
    "\u2670-\u27bf\u2b05-\u2b55"
)
_EMOJI = (
    rf"(?:[{_PICTURES}]|[^\w\s]\ufe0f|[0-9]\ufe0f?\u20e3|\ufe0f)"
    r"(?:[\ufe0e\ufe0f\u20e3\U000e0020-\U000e007f]|\u200d\S)*+"
)
_REFERENCE = f"(?:{_URL}|{_CITATION})"
_ASIDES = re.compile(
    r"(?=[\[<hfwHFW0-9#*\x80-\U0010ffff])"
    rf"(?:(?P<reference>{_REFERENCE}(?:(?:[,;–-]|,? and| or)?\s*+{_REFERENCE})*+)"
    rf"|{_EMOJI}|<br ?/?>)(?:\s*+(?:{_REFERENCE}|{_EMOJI}|<br ?/?>))*+"
)
_SIGN_OF_ASIDE = re.compile(f"[{_PICTURES}\ufe0f\u20e3⁰¹²³⁴-⁹]")
_GOVERNOR = re.compile(r"\s(?:at|by|from|in|of|on|through|to|under|via)\s++$")
_NEXT_WORD = re.compile(r"\s*+([A-Z][a-z]*+)\b")


def _asides(text: str) -> Iterator[Edit]:
    """URLs, citation marks and emoji stand beside a clause, and are no part of it."""
    marked = "[" in text or "<" in text or ("/" in text and "://" in text) or "www." in text
    if not marked and not _SIGN_OF_ASIDE.search(_beyond_ascii(text)):
        return
    done = 0
    for found in _ASIDES.finditer(text):
        start, end = found.span()
        if start > done and text[start - 1] + text[end : end + 1] in ("()", "<>", "[]"):
            start, end = start - 1, end + 1
        # "She posted it on URL today" must not become "posted it on today".
        elif found["reference"] and (word := _GOVERNOR.search(text, max(start - 20, done), start)):
            start = word.start()
        start = done + len(text[done:start].rstrip())
        if text.endswith(".", done, start) and text[end : end + 2].lstrip().startswith("."):
            start -= 1  # "Gray et al. [21]."
        yield start, end, _in_place_of_aside(text, start, end, cited=found[0][0] == "[")
        done = end


def _in_place_of_aside(text: str, start: int, end: int, *, cited: bool) -> str:
    """In "We won 🎉 They lost", the emoji was the full stop."""
    word = _NEXT_WORD.match(text, end)
    opens = word and (word[1] == "I" or word[1].lower() in FUNCTION_WORDS)
    if opens and not cited and text[start - 1 : start].isalnum():
        return ". "
    return " " if text[end : end + 1].isalnum() else ""


_EMPHASIS = re.compile(r"_(?:(?<!\w_)(?=[^\W_])|(?:(?<=[^\W_]_)|(?<=[.,;!?]_))(?!\w))")


def _emphasis(text: str) -> Iterator[Edit]:
    for found in _EMPHASIS.finditer(text) if "_" in text else ():
        yield *found.span(), ""


_DASH = re.compile("[-—](?:(?<=-)-++|(?<=—)—*+)")


def _dashes(text: str) -> Iterator[Edit]:
    for found in _DASH.finditer(text) if "--" in text or "—" in text else ():
        start, end = found.span()
        before = "" if text[start - 1 : start] == " " else " "
        yield start, end, f"{before}—{'' if text[end : end + 1] == ' ' else ' '}"


_GAP = re.compile(r"[\s\x00-\x1f\x7f-\x9f](?:[\s\x00-\x1f\x7f-\x9f]++|(?<! )|(?<=^ )|\Z)")


def _spaces(text: str) -> Iterator[Edit]:
    if not text.isprintable() or "  " in text or text != text.strip():
        for found in _GAP.finditer(text):
            yield *found.span(), " " if found.start() and found.end() < len(text) else ""


_PENN_MARKS = {"`` ": '"', " ''": '"', **penn.MARKS, " @-@ ": "-", " @.@ ": ".", " @,@ ": ","}
_PENN_MARK = re.compile("|".join(map(re.escape, _PENN_MARKS)), re.IGNORECASE)


def _treebank_marks(text: str) -> Iterator[Edit]:
    """Brackets and quotes as the Penn Treebank spells them, and WikiText's "well @-@ known"."""
    bracket = "-" in text and ("B-" in text or "b-" in text)
    if bracket or "`" in text or "@" in text or ("'" in text and " '' " in text):
        for found in _PENN_MARK.finditer(text):
            yield *found.span(), _PENN_MARKS[found[0].upper()]


_LOOSE = re.compile(
    r""" (?!(?<=\w )[a-mo-su-zA-MO-Z])(?<!— )"""
    r"""(?:(?=[.,;:!?%)\]}](?:[ "')\],;:?!]|$)|[)\]]\.)(?!\. \.)(?<![. ]\. )"""
    r"""|(?=(?i:n't|'(?:s|d|m|re|ve|ll)|(?<=n )'t)(?![\w'-]))(?<=[\w.] )"""
    r"""|(?<=[(\[{] )|(?<=[$£€] )(?=\d)|(?<=\b(?:gon|wan) )(?=na\b)|(?<=\bgot )(?=ta\b)"""
    r"""|(?=["'](?: |$))(?P<quote>))"""
)
_CLOSERS = bytes.maketrans(b",;:!?%)]}'", b"." * 10)


def _loose_tokens(text: str) -> Iterator[Edit]:
    """The spaces that a tokeniser put in: "I 've sold it ( twice ) ."."""
    closer = b" ." in text.encode(errors="ignore").translate(_CLOSERS)
    if not (closer or ("'" in text and " n't" in text) or ('"' in text and ' " ' in text)):
        return
    spaces = {1} if text.startswith('" ') else set()
    counted, quotes = 0, 0
    for found in _LOOSE.finditer(text):
        at = found.start()
        if found["quote"] is None:
            spaces.add(at)
        elif text[at + 1] == '"':
            counted, quotes = at, quotes + text.count('"', counted, at)
            spaces.add(at if quotes % 2 else at + 2)
        elif text[at - 1] == "s":  # "the boys ' toys"
            spaces.add(at)
    for at in sorted(spaces - {len(text)}):
        yield at, at + 1, ""


_SPELLING: tuple[Step, ...] = (_colours, _invisible, _letters, _emphasis, _dashes, _spaces)
_PROSE: tuple[Step, ...] = (
    _colours, _tags, _entities, _invisible, _letters, _broken_words, _asides, _emphasis, _dashes,
    _spaces, _treebank_marks, _loose_tokens,
)  # fmt: skip


def clean(raw: str) -> str:
    """A word or a cell, with one spelling for spaces, quotes, dashes and accents."""
    return _rewrite(raw, _SPELLING)[0]


def clean_prose(raw: str) -> tuple[str, list[list[Edit]], int]:
    """Running text as it was meant, the edits of each step, and the words lost in asides."""
    return _rewrite(raw, _PROSE)


def _rewrite(raw: str, steps: Sequence[Step]) -> tuple[str, list[list[Edit]], int]:
    text, history, lost = _plain(raw), [], 0
    for step in steps:
        if edits := list(step(text)):
            if step is _asides:
                lost = sum(count_words(text[a:b].replace("<br", " ")) for a, b, _ in edits)
            pieces: list[str] = []
            done = 0
            for start, end, new in edits:
                pieces += text[done:start], new
                done = end
            text = "".join(pieces) + text[done:]
            history.append(edits)
    return text, history, lost
