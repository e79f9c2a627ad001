"""Name a verb's entry as its language's dictionaries do."""

from lexbuild.clauses.tree import Tree
from lexbuild.language import Language, respelt
from lexbuild.tokens import Token, feature


def entry(tree: Tree, verb: int, particle: str) -> str:
    """The lemma, with the words that are part of the verb and so fill no slot."""
    tokens, language = tree.tokens, tree.language
    name = _with_particle(tokens[verb].lemma.lower(), particle, language)
    if (noun := tree.child(verb, ("compound:lvc",))) is not None:  # Hindi काम करना, "do work"
        word = tokens[noun].lemma.lower()
        name = f"{word} {name}" if noun < verb else f"{name} {word}"
    pronouns = [tokens[i] for i in tree.children[verb] if tokens[i].relation == "expl:pv"]
    # In "si ci abitua", the reflexive is the one that counts.
    pronouns.sort(key=lambda token: not feature(token.feats, "Reflex"))
    return _with_pronoun(name, pronouns[0], language) if pronouns else name


def _with_particle(lemma: str, particle: str, language: Language) -> str:
    """A treebank may have put it into the lemma already: Dutch "op_bellen"."""
    if language.prefixes:
        lemma = lemma.replace("_", "").replace("+", "")
        return lemma if lemma.startswith(particle) else particle + lemma
    words = lemma.replace("_", " ").split() or [lemma]
    return " ".join([*words, particle] if particle and particle not in words else words)


def _with_pronoun(name: str, pronoun: Token, language: Language) -> str:
    lemma = pronoun.lemma.lower()
    if lemma in language.clitics and not feature(pronoun.feats, "Reflex"):
        return respelt(name, language.clitics[lemma])
    if language.reflexive:
        return respelt(name, language.reflexive)
    # Czech *bát se* and *všimnout si* have one lemma for their two pronouns.
    third = feature(pronoun.feats, "Person") in ((), ("3",))
    return f"{name} {pronoun.form.lower() if third else lemma}"
