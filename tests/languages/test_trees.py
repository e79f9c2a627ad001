"""Clauses are read by UD's guidelines, in any language. The trees are model-labelled."""

# ruff: noqa: E501
import pytest

from lexbuild.clauses.clause import Place, marker, preposition
from lexbuild.tokens import entity_type

FIN = "Mood=Ind|Number=Sing|Person=3"
FIRST = "Mood=Ind|Number=Sing|Person=1"
ER = "Er~er/PRON/2/nsubj/Case=Nom|Gender=Masc|Person=3|PronType=Prs"

# A language, a tree, and its last clause's entry and slots.
# fmt: off
READINGS = {
    "combining marks": ("hi", "राम/PROPN/4/nsubj किताब/NOUN/4/obj/Case=Acc को/ADP/2/case पढ़ता~पढ़ना/VERB/0/root", "पढ़ना", "subj=राम obj=किताब"),
    "vowel marks": ("ar", "كتب~كَتَب/VERB/0/root ولد/NOUN/1/nsubj", "كَتَب", "subj=ولد"),
    "case alone": ("fi", "Hän/PRON/2/nsubj meni~mennä/VERB/0/root taloon~talo/NOUN/2/obl/Case=Ill", "mennä", "subj=hän obl:Ill=talo"),
    "a partitive object": ("fi", "Söin~syödä/VERB/0/root leipää~leipä/NOUN/1/obj/Case=Par", "syödä", "obj=leipä"),
    "a dative oblique": ("de", f"{ER} hilft~helfen/VERB/0/root Eva/PROPN/2/obl:arg/Case=Dat", "helfen", "subj=er obl:Dat=eva"),
    "a dative iobj": ("de", f"{ER} hilft~helfen/VERB/0/root Eva/PROPN/2/iobj/Case=Dat", "helfen", "subj=er obl:Dat=eva"),
    "a dative obj": ("de", f"{ER} hilft~helfen/VERB/0/root Eva/PROPN/2/obj/Case=Dat", "helfen", "subj=er obl:Dat=eva"),
    "a lone iobj": ("nl", "Hij/PRON/2/nsubj schrijft~schrijven/VERB/0/root Eva/PROPN/2/iobj", "schrijven", "subj=hij iobj=eva"),
    "a dative clitic": ("pt", "Falou~falar/VERB/0/root lhe/PRON/1/iobj/Case=Dat", "falar", "obl:a=lhe"),
    "one of two cases": ("de", "Geh~gehen/VERB/0/root in/ADP/3/case Wälder~Wald/NOUN/1/obl/Case=Acc", "gehen", "obl:in+Acc=wald"),
    "the article's case": ("de", "Geh~gehen/VERB/0/root in/ADP/4/case dem/DET/4/det/Case=Dat Wald/NOUN/1/obl", "gehen", "obl:in+Dat=wald"),
    "only one case": ("de", "Geh~gehen/VERB/0/root mit/ADP/3/case Eva/PROPN/1/obl/Case=Dat", "gehen", "obl:mit=eva"),
    "a language with no data": ("cs", "Jdi~jít/VERB/0/root na/ADP/3/case most/NOUN/1/obl/Case=Acc", "jít", "obl:na+Acc=most"),
    "a numeral's case": ("ru", "Иди~идти/VERB/0/root в/ADP/4/case два/NUM/4/nummod:gov/Case=Acc дома~дом/NOUN/1/obl/Case=Gen", "идти", "obl:в+Acc=дом"),
    "a pronominal adverb": ("de", f"{ER} rechnet~rechnen/VERB/0/root damit/ADV/2/advmod", "rechnen", "subj=er obl:mit=damit"),
    "an inflected preposition": ("ga", "Labhair/VERB/0/root liom~le/ADP/1/obl:prep/Person=1", "labhair", "obl:le=liom"),
    "a contraction": ("fr", "Parle~parler/VERB/0/root au/ADP/3/case chef/NOUN/1/obl:arg", "parler", "obl:à=chef"),
    "an object's marker": ("ja", "本/NOUN/3/obj を/ADP/1/case 読む/VERB/0/root", "読む", "obj=本"),
    "a topic's marker": ("ja", "町/NOUN/4/obl に/ADP/1/case は/ADP/1/case 行く/VERB/0/root", "行く", "obl:に=町"),
    "a prepositional object": ("pt", "Gosta~gostar/VERB/0/root de/ADP/3/case chá/NOUN/1/obj", "gostar", "obl:de=chá"),
    "a personal a": ("es", "Veo~ver/VERB/0/root a/ADP/3/case Ana/PROPN/1/obj", "ver", "obj=ana"),
    "morphemes": ("ko", "집에서~집+에서/NOUN/2/obl 공부했다~공부+하+었+다/VERB/0/root", "공부하다", "obl:에서=집"),
    "voice alone": ("tr", "Kapı/NOUN/2/nsubj açıldı~aç/VERB/0/root/Voice=Pass", "aç", "obj=kapı"),
    "an agent": ("ru", "Дом/NOUN/2/nsubj построен~построить/VERB/0/root/Voice=Pass отцом~отец/NOUN/2/obl:agent/Case=Ins", "построить", "subj=отец obj=дом"),
    "an unmarked agent": ("it", "Fu/AUX/2/aux:pass visto~vedere/VERB/0/root da/ADP/4/case Eva/PROPN/2/obl", "vedere", "subj=eva"),
    "a reflexive passive": ("es", "Se/PRON/2/expl:pass/Reflex=Yes venden~vender/VERB/0/root casas~casa/NOUN/2/nsubj", "vender", "obj=casa"),
    "a clause before its verb": ("tr", "Geldi~gel/VERB/2/ccomp dedim~de/VERB/0/root", "de", "ccomp=gel"),
    "obj:lvc": ("fr", "Prends~prendre/VERB/0/root garde/NOUN/1/obj:lvc", "prendre", "obj=garde"),
    "xcomp:ds": ("fi", "Maalasin~maalata/VERB/0/root siniseksi~sininen/ADJ/1/xcomp:ds", "maalata", "xcomp=sininen"),
    "unknown subtypes": ("xx", "Ka/NOUN/2/nsubj:new mo/VERB/0/root ti/NOUN/2/obj:new:er", "mo", "subj=ka obj=ti"),
    "a light verb": ("hi", "काम/NOUN/3/obj शुरू/NOUN/3/compound:lvc किया~करना/VERB/0/root", "शुरू करना", "obj=काम"),
    "a light verb under its noun": ("tr", "Bana/PRON/2/obl/Case=Dat yardım/NOUN/0/root etti~et/VERB/2/compound:lvc", "yardım et", "obl:Dat=bana"),
    "two pronoun types": ("de", "Frau/NOUN/0/root die/PRON/4/nsubj/PronType=Dem,Rel das/PRON/4/obj/PronType=Dem,Rel sagt~sagen/VERB/1/acl:relcl", "sagen", "subj=frau obj=das"),
    "a separable verb": ("de", f"{ER} fängt~fangen/VERB/0/root an/ADP/2/compound:prt", "anfangen", "subj=er"),
    "a particle in the lemma": ("nl", "Bel~op_bellen/VERB/0/root op/ADP/1/compound:prt", "opbellen", ""),
    "a reflexive obj": ("de", f"{ER} erinnert~erinnern/VERB/0/root sich/PRON/2/obj/Reflex=Yes", "sich erinnern", "subj=er"),
    "a reflexive expl": ("pt", f"Queixou~queixar/VERB/0/root/{FIN} se/PRON/1/expl", "queixar-se", ""),
    "a reflexive by agreement": ("pt", f"Queixo~queixar/VERB/0/root/{FIRST} me/PRON/1/obj/Number=Sing|Person=1", "queixar-se", ""),
    "no agreement": ("pt", f"Viu~ver/VERB/0/root/{FIN} me/PRON/1/obj/Number=Sing|Person=1", "ver", "obj=me"),
    "an elided reflexive": ("fr", "S'~se/PRON/2/expl:pv évanouit~évanouir/VERB/0/root", "s'évanouir", ""),
    "a fused reflexive": ("it", "Si~si/PRON/2/expl oppone~opporre/VERB/0/root", "opporsi", ""),
    "a reflexive with no data": ("cs", "Bojí~bát/VERB/0/root se/PRON/1/expl:pv/Reflex=Yes", "bát se", ""),
    "a true reflexive object": ("cs", "Myje~mýt/VERB/0/root se/PRON/1/obj/Reflex=Yes", "mýt", "obj=se"),
    "a shared subject": ("pt", f"Ana/PROPN/2/nsubj veio~vir/VERB/0/root/{FIN} saiu~sair/VERB/2/conj/{FIN}", "sair", "subj=ana"),
    "a dropped subject": ("pt", f"Ana/PROPN/2/nsubj veio~vir/VERB/0/root/{FIN} saí~sair/VERB/2/conj/{FIRST}", "sair", ""),
    "speech with no subject": ("pt", f'"/PUNCT/2/punct Não/INTJ/5/parataxis "/PUNCT/2/punct ,/PUNCT/5/punct disse~dizer/VERB/0/root/{FIN}', "dizer", "ccomp=não"),
}
# fmt: on


@pytest.mark.parametrize("name", READINGS)
def test_entry_and_slots(clauses, name):
    language, tree, entry, slots = READINGS[name]
    clause = clauses(language, tree)[-1]
    assert clause.verb == entry
    assert {f"{d.slot}={d.lemma}" for d in clause.dependents} == set(slots.split())


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("wir/PRON/2/nsubj/Person=1|PronType=Prs", "PERSON"),
        ("es/PRON/2/nsubj/Gender=Neut|Number=Sing|Person=3|PronType=Prs", "pronoun"),
        ("dies/PRON/2/nsubj/PronType=Dem", "pronoun"),
        ("lekarz/NOUN/2/nsubj/Animacy=Hum", "noun:PERSON"),
        ("kot/NOUN/2/nsubj/Animacy=Nhum", "noun:ANIMAL"),
        ("dom/NOUN/2/nsubj/Animacy=Inan", "noun"),
        ("東京/PROPN/2/nsubj", "name"),
        ("gestern/NOUN/2/obl:tmod", "DATE"),
    ],
)
def test_kinds_of_filler(clauses, word, kind):
    (clause,) = clauses("xx", f"{word} mo/VERB/0/root")
    assert [found.kind for found in clause.dependents] == [kind]


def test_entity_labels_of_any_scheme():
    assert set(map(entity_type, ["PER", "persName", "PS", "PRS"])) == {"PERSON"}
    assert set(map(entity_type, ["LOC", "placeName", "LC", "GPE_LOC"])) == {"LOCATION"}
    assert entity_type("MISC") == "MISC"


def test_an_oblique_is_as_close_before_its_verb_unless_it_is_fronted(clauses):
    tree = "Heute/NOUN/5/obl er/PRON/5/nsubj auf/ADP/4/case Eva/PROPN/5/obl wartet/VERB/0/root"
    places = {found.lemma: found.place for found in clauses("de", tree)[0].dependents}
    assert places == {"heute": Place.BEFORE, "er": Place.CORE, "eva": Place.NEXT}


def test_a_verb_that_shows_no_pattern_is_still_a_use(clauses):
    tree = "書い~書く/VERB/4/acl て/SCONJ/1/mark いる/VERB/2/fixed 本/NOUN/0/root"
    assert [(c.verb, c.gapped) for c in clauses("ja", tree)] == [("書く", True), ("いる", True)]


def test_a_case_is_no_preposition():
    slots = ["obl:Dat", "obl:in+Acc", "obl:out_of", "obl:に"]
    assert list(map(preposition, slots)) == ["", "in", "out of", "に"]
    assert list(map(marker, slots)) == ["Dat", "in+Acc", "out of", "に"]
