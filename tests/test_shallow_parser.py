import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild.english.lemmas import lemma_of
from lexbuild.english.penn import FEATS, UPOS
from lexbuild.tokens import ROOT, Token
from lexbuild_regex import RegexTagger
from lexbuild_regex.shallow import parse

# A sentence, then arcs that its parse must hold, as relation(head,dependent).
CASES = """
Mia sold her aunt a bicycle. | nsubj(sold,Mia) iobj(sold,aunt) obj(sold,bicycle)
She gave Tom money. | iobj(gave,Tom) obj(gave,money)
The roof was mended by a friend. | nsubj:pass(mended,roof) obl:agent(mended,friend)
The roof of the shed was mended. | nmod(roof,shed) aux:pass(mended,was)
He took the key out of his pocket. | obl(took,pocket) case(pocket,out) fixed(out,of)
She switched the lamp off. | compound:prt(switched,off) obj(switched,lamp)
She picked up the coin. | compound:prt(picked,up) obj(picked,coin)
They arrived last week. | obl:tmod(arrived,week)
They spent a week in Rome. | obj(spent,week) obl(spent,Rome)
Prices rose 5% in May. | obl:npmod(rose,%)
He bought more than ten horses. | obj(bought,horses)
In 1990 Congress passed the law. | obl(passed,1990) nsubj(passed,Congress)
The soup is cold. | cop(cold,is) nsubj(cold,soup)
There are two dogs outside. | expl(are,There) nsubj(are,dogs)
He became ill. | xcomp(became,ill)
The news made him happy. | obj(made,him) xcomp(made,happy)
They elected him president. | xcomp(elected,president)
We persuaded the guard to open the gate. | obj(persuaded,guard) xcomp(persuaded,open) mark(open,to)
We saw him leave. | obj(saw,him) xcomp(saw,leave)
She sold the car to pay the rent. | advcl(sold,pay)
He insisted on paying. | advcl(insisted,paying) mark(paying,on)
She thinks the bridge collapsed. | ccomp(thinks,collapsed) nsubj(collapsed,bridge)
He told us that the bridge had collapsed. | obj(told,us) ccomp(told,collapsed) mark(collapsed,that)
"Go home," said Tom. | ccomp(said,Go) nsubj(said,Tom)
Tom said, "The dog barked." | ccomp(said,barked) nsubj(barked,dog)
The plan, he said, failed. | nsubj(failed,plan) nsubj(said,he) parataxis(failed,said)
When the rain stopped, the children went out. | advcl(went,stopped) nsubj(went,children)
Selling cars pays well. | obj(Selling,cars) csubj(pays,Selling)
The letter written by the clerk vanished. | acl(letter,written) nsubj(vanished,letter)
The man who sold cars and vans has left. | acl:relcl(man,sold) nsubj(sold,who) nsubj(left,man)
I lost the ring that she gave me. | obj(gave,that) iobj(gave,me)
The song she wrote won a prize. | acl:relcl(song,wrote) nsubj(wrote,she) nsubj(won,song)
The map that we relied on was wrong. | obl(relied,that) case(that,on) nsubj(wrong,map)
This is the house she lived in. | acl:relcl(house,lived) obl(lived,in)
He peeled the pear and ate it. | conj(peeled,ate) cc(ate,and) obj(ate,it)
She bought bread and milk. | obj(bought,bread) conj(bread,milk)
She bought bread and he bought milk. | obj(bought,bread) nsubj(bought,he)
He swept up the broken glass. | obj(swept,glass) amod(glass,broken)
What did she try to sell? | nsubj(try,she) aux(try,did) obj(sell,What)
Was the house sold? | nsubj:pass(sold,house) aux:pass(sold,Was)
She bought a "new" car (a red one) from Sam. | obj(bought,car) obl(bought,Sam)
The clerk shall (a) notify the owner; and (b) keep a record. | conj(notify,keep) obj(keep,record)
"""


def arcs(sentence):
    parse(sentence)
    return {f"{t.relation}({sentence[t.head].form},{t.form})" for t in sentence if t.head != ROOT}


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_arcs(case):
    text, expected = case.split(" | ")
    ((sentence,),) = RegexTagger(None, "en").tag([text])
    assert set(expected.split()) <= arcs(sentence)


def tagged(words):
    """Tokens from word/TAG, where a tag is Penn's, with features, or UPOS, with none."""
    sentence, start = [], 0
    for word in words:
        form, _, tag = word.rpartition("/")
        upos, feats = UPOS.get(tag, tag), FEATS.get(tag, "")
        sentence.append(Token(form, start, lemma_of(form, upos, feats), upos, feats))
        start += len(form) + 1
    return sentence


def test_features_are_not_needed():
    text = "The/DET house/NOUN sold/VERB by/ADP Al/PROPN was/AUX knocked/VERB down/ADP"
    assert arcs(tagged(text.split())) >= {
        "acl(house,sold)",
        "obl:agent(sold,Al)",
        "nsubj:pass(knocked,house)",
        "compound:prt(knocked,down)",
    }


def test_penn_tags_alone_are_enough():
    text = "She/PRP has/VBZ said/VBN that/IN I/PRP ran/VBD to/TO bed/NN if/IN it/PRP rained/VBD"
    assert arcs(tagged(text.split())) >= {
        "aux(said,has)",
        "nsubj(said,She)",
        "ccomp(said,ran)",
        "obl(ran,bed)",
        "advcl(ran,rained)",
    }


WORDS = """
    the/DT dog/NN dog/NN week/NN Tom/NNP he/PRP him/PRP it/PRP her/PRP$ all/DT such/JJ 5/CD $/$
    's/POS old/JJ very/RB ago/RB not/PART about/RB than/IN of/IN by/IN after/IN up/RP to/TO and/CC
    there/EX that/SCONJ if/SCONJ who/WP what/WP whose/WP when/WRB how/WRB is/AUX be/AUX been/AUX
    has/AUX can/MD said/VBD gave/VBD told/VBD saw/VBD go/VB made/VBN going/VBG ,/, ,/, ./. ;/:
    -/HYPH "/" (/( )/) oh/UH had/VBD did/VBD that/DT
""".split()


def assert_one_tree(sentence):
    assert [token.relation for token in sentence if token.head == ROOT] == ["root"]
    assert all(token.relation for token in sentence)
    reaches_root = {ROOT}
    for at in range(len(sentence)):
        path = []
        while at not in reaches_root:
            assert at not in path
            path.append(at)
            at = sentence[at].head
        reaches_root.update(path)


@settings(derandomize=True, deadline=None, max_examples=1000)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=25))
def test_any_tags_give_one_tree(words):
    sentence = tagged(words)
    parse(sentence)
    assert_one_tree(sentence)


@pytest.mark.parametrize("unit", ["old/JJ", "very/RB", "who/WP is/AUX old/JJ", "dog/NN ,/,", "(/("])
def test_an_endless_sentence_is_parsed_quickly(unit):
    sentence = tagged(unit.split() * 10_000)
    start = time.process_time()
    parse(sentence)
    assert time.process_time() - start < 3
    assert_one_tree(sentence)
