import pytest

from lexbuild.corpus.language import plainly_not_english
from lexbuild.corpus.passage import Markup, Passage

FOREIGN = [
    "A vizinha comprou um carro novo e vendeu o velho para o irmão, que não sabe dirigir.",
    "Die Nachbarin hat ein neues Auto gekauft und das alte an ihren Bruder verkauft.",
    "La voisine a acheté une voiture et vendu la vieille à son frère.",
    "De buurvrouw heeft een nieuwe auto gekocht en de oude is van haar broer.",
    "Соседка купила новую машину и продала старую брату.",
    "邻居买了一辆新车，把旧车卖给了弟弟，他不会开车，所以车还在那里。",
]
ENGLISH = [
    "The neighbour bought a new car and sold the old one to her brother.",
    "Mayor quits. Storm hits Los Angeles, El Paso, São Paulo. Markets fall.",
    "Add 5 µl TGF-β, 2 µg IFN-γ. Spin 10 min. Discard supernatant (Ito et al. 2001).",
]


@pytest.mark.parametrize("text", FOREIGN + ENGLISH)
def test_languages(text):
    assert plainly_not_english([Passage(text)] * 6) == (text in FOREIGN)


def test_too_little_text_is_not_judged():
    assert not plainly_not_english([Passage("Et tu, Brute? C'est la vie.")])
    assert not plainly_not_english([])


def test_tagged_text_is_judged_by_its_words():
    tagged = Passage(" ".join(f"{word}/X" for word in FOREIGN[0].split()), markup=Markup.SLASHED)
    assert plainly_not_english([Passage("broken", markup=Markup.CONLLU), tagged, tagged])
