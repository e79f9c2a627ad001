import pytest

from lexbuild.corpus.language import LanguageTest, stretches
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.errors import InputError

FOREIGN = [
    "A vizinha comprou um carro novo e vendeu o velho para o irmão, que não sabe dirigir.",
    "Die Nachbarin hat ein neues Auto gekauft und das alte an ihren Bruder verkauft.",
    "La voisine a acheté une voiture et vendu la vieille à son frère.",
    "De buurvrouw heeft een nieuwe auto gekocht en de oude is van haar broer.",
    "पड़ोसी ने एक नई गाड़ी खरीदी और पुरानी अपने भाई को बेच दी।",
    "Соседка купила новую машину и продала старую брату.",
    "邻居买了一辆新车，把旧车卖给了弟弟，他不会开车，所以车还在那里。",
]
ENGLISH = [
    "The neighbour bought a new car and sold the old one to her brother.",
    "Mayor quits. Storm hits Los Angeles, El Paso, São Paulo. Markets fall.",
    "Add 5 µl TGF-β, 2 µg IFN-γ. Spin 10 min. Discard supernatant (Ito et al. 2001).",
]


def refusal(**files):
    test = LanguageTest()
    try:
        for name, texts in files.items():
            chunk = [Passage(text) if isinstance(text, str) else text for text in texts]
            test.add(stretches(chunk), [name] * len(chunk))
        test.finish()
    except InputError as error:
        return str(error)
    return ""


@pytest.mark.parametrize("text", FOREIGN + ENGLISH)
def test_languages(text):
    assert bool(refusal(a=[text] * 6)) == (text in FOREIGN)


def test_too_little_text_is_not_judged():
    assert not refusal(a=["Et tu, Brute? C'est la vie."])
    assert not refusal()


def test_tagged_text_is_judged_by_its_words():
    tagged = Passage(" ".join(f"{word}/X" for word in FOREIGN[0].split()), markup=Markup.SLASHED)
    assert refusal(a=[Passage("broken", markup=Markup.CONLLU), tagged, tagged])


@pytest.mark.parametrize(
    "files",
    [
        {"a": ENGLISH * 1000, "b": FOREIGN[2:3] * 100},
        {"a": ENGLISH * 100, "b": FOREIGN[2:3] * 8, "c": FOREIGN[2:3] * 8, "d": ENGLISH * 100},
        {"a": ENGLISH, "b": FOREIGN[2:3] * 4},
        {"a": ENGLISH, "b": [*ENGLISH, FOREIGN[2]] * 200},
        {"b": [" ".join(ENGLISH * 200 + FOREIGN[2:3] * 200)]},
    ],
    ids=["a long file", "two short files", "a tiny corpus", "interleaved", "one paragraph"],
)
def test_another_language_is_found_wherever_it_begins(files):
    assert "from b on" in refusal(**files)


def test_a_poem_and_quotations_pass():
    poem = FOREIGN[2:3] * 30
    assert not refusal(a=poem, b=ENGLISH * 30)
    assert not refusal(a=[*ENGLISH * 10, FOREIGN[1]] * 200, b=[*ENGLISH, *poem, *ENGLISH])


def test_a_build_judges_all_of_its_corpus(build):
    english = "".join(f"The neighbour sold {n} cars to her brother.\n\n" for n in range(13_000))
    with pytest.raises(InputError, match="does not look like English"):
        build(english + f"{FOREIGN[2]}\n\n" * 200)
