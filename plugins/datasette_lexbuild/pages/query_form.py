"""Turn a query into the fields of a form, and those fields back into a query."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from datasette_lexbuild.notation import spliced
from lexbuild.model.notation import SLOT
from lexbuild.search import QueryError, Term, terms

_ROWS = 3


@dataclass(frozen=True)
class Row:
    """One condition on a slot."""

    test: str = "has"
    """has, lacks, or other: it has the slot, but with another filler."""
    slot: str = ""
    type: str = ""
    words: str = ""

    @property
    def lacks_slot(self) -> bool:
        return not self.slot and bool(self.type or self.words or self.test not in ("", "has"))

    def __str__(self) -> str:
        fillers = _alternatives([*filter(None, [self.type]), *listed(self.words)])
        sign = "!=" if self.test == "other" else "="
        return "not " * (self.test == "lacks") + self.slot + (sign + fillers if fillers else "")


@dataclass
class Form:
    rows: list[Row] = field(default_factory=list)
    verbs: str = ""
    label: str = ""
    voice: str = ""
    adjuncts: bool = False
    more: str = ""
    """The terms that no field can hold."""

    @classmethod
    def sent(cls, fields: Mapping[str, str]) -> "Form":
        def get(name: str) -> str:
            return fields.get(name, "").strip()

        numbers = [name[4:] for name in fields if re.fullmatch(r"slot\d+", name)]
        rows = [
            Row(*(get(name + n) for name in ("test", "slot", "type", "words"))) for n in numbers
        ]
        return cls(
            rows, get("verbs"), get("class"), get("voice"), "adjuncts" in fields, get("more")
        )

    @classmethod
    def of(cls, query: str, types: Collection[str]) -> "Form":
        """It has a blank row for a further condition."""
        form = cls()
        try:
            form.more = " ".join(
                _written(t) for t in list(terms(query)) if not form._took(t, types)
            )
        except QueryError:
            form.more = query
        form.rows += [Row()] * max(_ROWS - len(form.rows), 1)
        return form

    def _took(self, term: Term, types: Collection[str]) -> bool:
        name, values = term.name.text, [value.text for value in term.values]
        plain = not term.forbidden and term.test != "!="
        named, words = [v for v in values if v in types], [v for v in values if v not in types]
        spelt = not any(word.isupper() or "," in word for word in words)
        if (
            SLOT.fullmatch(name)
            and spelt
            and not named[1:]
            and not (term.forbidden and term.test == "!=")
        ):
            test = "has" if plain else "lacks" if term.forbidden else "other"
            self.rows.append(Row(test, name, "".join(named), ", ".join(words)))
        elif plain and name == "verb" and values and not self.verbs:
            self.verbs = ", ".join(value.replace("_", " ") for value in values)
        elif plain and name == "class" and len(values) == 1 and not self.label:
            self.label = values[0]
        elif plain and name == "voice" and values in (["active"], ["passive"]) and not self.voice:
            self.voice = values[0]
        elif plain and name == "adjuncts" and not values:
            self.adjuncts = True
        else:
            return False
        return True

    def __str__(self) -> str:
        keys = {"voice": [self.voice], "verb": listed(self.verbs), "class": [self.label]}
        parts = [str(row) for row in self.rows if row.slot]
        parts += (f"{key}={_alternatives(values)}" for key, values in keys.items() if any(values))
        return " ".join(filter(None, [*parts, "adjuncts" * self.adjuncts, self.more]))


def mistake(error: QueryError) -> Markup:
    """The cause, and the query with the fault marked."""
    fault = Markup("<mark>{}</mark>").format(error.query[error.start : error.end])
    query = spliced(error.query, [(error.start, error.end, fault)])
    return Markup('<code class="query">{}</code> {}').format(query, error.cause)


def listed(typed: str, fold: bool = True) -> list[str]:
    """By default in lower case, since capitals would name a type. A figure may have a comma."""
    parts = re.split(r"\||,(?!\d)|[،、，]", re.sub('["“”„]', "", typed.lower() if fold else typed))
    return [word for part in parts if (word := " ".join(part.split()))]


def _alternatives(values: Iterable[str]) -> str:
    return "|".join(f'"{value}"' if re.search(r"[\s|,=']", value) else value for value in values)


def _written(term: Term) -> str:
    values = _alternatives(value.text for value in term.values)
    return "not " * term.forbidden + term.name.text + term.test + values
