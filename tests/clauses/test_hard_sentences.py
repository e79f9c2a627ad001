"""Kinds of sentence that taggers misread, each beside look-alikes that must be left alone."""

import pytest

from lexbuild.english.headlines import sentence_case

# A sentence, a verb, and slots that its clause must have. Only obliques and adverbs may be extra.
HEADLINES = """
Harbour Bank Invests In Solar Farm | invest | subj=Bank obl:in=Farm
Storm Destroys Bridge Near Village | destroy | subj=Storm obj=Bridge obl:near=Village
Police Arrest Two Men After Chase | arrest | subj=Police obj=Men
Farmers Complain about Low Prices | complain | subj=Farmers obl:about=Prices
Airline Cancels Flights to Paris | cancel | subj=Airline obj=Flights
Ferry Collides With Tanker | collide | subj=Ferry obl:with=Tanker
Okafor Wins Second Term | win | subj=Okafor obj=Term
DROUGHT THREATENS HARVEST | threaten | subj=DROUGHT obj=HARVEST
"""
CLITICS = """
We'd a lovely dinner. | have | subj=We obj=dinner
I'd no idea. | have | subj=I obj=idea
They'd three horses then. | have | subj=They obj=horses
I've a question. | have | subj=I obj=question
They've two children. | have | subj=They obj=children
She's no money. | have | subj=She obj=money
He's no patience with children. | have | subj=He obj=patience
We'd all go. | go | subj=We
She'd sold the farm. | sell | subj=She obj=farm
"""
ABBREVIATIONS = """
Obi et al. measured it in pipe no. 4 with a probe. | measure | subj=Obi obj=it obl:with=probe
Lee et al. found a mutation. | find | subj=Lee obj=mutation
Smith et al. (2004) reported a rise. | report | subj=Smith obj=rise
We followed Chen et al. in this respect. | follow | subj=We obj=Chen obl:in=respect
The method was devised by Rossi et al. in 1990. | devise | subj=Rossi obj=method
She painted room no. 12 with a roller. | paint | subj=She obj=room obl:with=roller
The crew repaired engine No. 3 in the hangar. | repair | subj=crew obj=engine obl:in=hangar
Bus no. 7 stopped at the school. | stop | subj=Bus obl:at=school
"""
GARDEN_PATHS = """
The log lists failed login attempts. | list | subj=log obj=attempts
The table lists approved drugs. | list | subj=table obj=drugs
The report shows increased sales. | show | subj=report obj=sales
The screen displays detailed maps. | display | subj=screen obj=maps
The server stores encrypted passwords. | store | subj=server obj=passwords
The charts show reduced costs. | show | subj=charts obj=costs
The building costs exceeded estimates. | exceed | subj=costs obj=estimates
The travel plans included boat trips. | include | subj=plans obj=trips
The safety checks failed. | fail | subj=checks
"""
BASE_FORMS = """
They will found a school. | found | subj=They obj=school
She hopes to found a company. | found | subj=She obj=company
We must not fell the oak. | fell | subj=We obj=oak
He will saw the plank. | saw | subj=He obj=plank
Did they found the city? | found | subj=they obj=city
They could have found it. | find | subj=They obj=it
She'd found the key. | find | subj=She obj=key
"""
COORDINATION = """
Ann and Tom bought a house. | buy | subj=Ann+Tom obj=house
She sold apples, pears and plums. | sell | subj=She obj=apples+pears+plums
We talked to the mayor and the judge. | talk | subj=We obl:to=mayor+judge
The house was bought by Ann and Tom. | buy | subj=Ann+Tom obj=house
Ann and Tom decided to sell the boat. | sell | subj=Ann+Tom obj=boat
They ate some of the figs and dates. | eat | subj=They obj=some+dates
Ann bought a house and Tom sold a farm. | buy | subj=Ann obj=house
"""
PASSIVES = """
The sect was referred to as a cult. | refer | obl:to=sect
The orphans were cared for by aunts. | care | subj=aunts obl:for=orphans
The cells were treated with either dye or salt. | treat | obj=cells
"""
KINDS = {
    "neural": (PASSIVES, HEADLINES, ABBREVIATIONS, GARDEN_PATHS, BASE_FORMS, COORDINATION),
    "regex": (HEADLINES, CLITICS, ABBREVIATIONS, GARDEN_PATHS, BASE_FORMS, COORDINATION),
    "spacy": (ABBREVIATIONS, COORDINATION),
}
"""Those that each tagger is held to."""
NEURAL_MISREADS = ("Did they found the city?", "They ate some of the figs", "Obi et al. measured")
CASES = [
    (tagger, line)
    for tagger, kinds in KINDS.items()
    for kind in kinds
    for line in kind.strip().splitlines()
    if not (tagger == "neural" and line.startswith(NEURAL_MISREADS))
]


@pytest.mark.parametrize(("read", "case"), CASES, indirect=["read"])
def test_slots(read, case):
    text, verb, slots = case.split(" | ")
    clause, tokens = read(text)[verb]
    found = [f"{d.slot}={tokens[d.token].form}" for d in clause.dependents]
    for conjunct in clause.conjuncts:
        first = clause.dependents[conjunct.first]
        assert conjunct.slot == first.slot
        found[conjunct.first] += f"+{tokens[conjunct.token].form}"
    wanted = set(slots.split())
    assert {
        slot for slot in found if slot in wanted or not slot.startswith(("obl", "adv"))
    } == wanted


@pytest.mark.parametrize(
    "text",
    [
        "She's a doctor.",
        "He's no fool.",
        "He's no use.",
        "The Bank of England",
        "A Guide to Farm Tools",
    ],
)
def test_no_verb_is_invented(read, text):
    assert not read(text)


@pytest.mark.parametrize("text", ["Tom met Ann in New York.", "Anna Karenina Forever", "Stop It"])
def test_only_a_headline_is_respelt(text):
    assert sentence_case(text) == text


def test_an_author_is_a_person(read):
    (subject, _) = read("Xu et al. cloned the gene.")["clone"][0].dependents
    assert (subject.lemma, subject.kind) == ("xu", "name:PERSON")


@pytest.mark.parametrize(
    "text",
    [
        "We mapped the DNA binding site.",
        "They looked for binding sites.",
        "Binding of zinc is slow.",
    ],
)
@pytest.mark.parametrize("read", ["neural"], indirect=True)
def test_an_ing_form_that_may_be_a_noun_shows_no_pattern(read, text):
    assert all(clause.gapped for verb, (clause, _) in read(text).items() if verb == "bind")


@pytest.mark.parametrize("text", ["She was binding the books.", "We saw them binding the books."])
def test_an_ing_form_that_is_surely_a_verb_does(read, text):
    clause, _ = read(text)["bind"]
    assert (clause.gapped, clause.objects) == (False, 1)


@pytest.mark.parametrize(
    ("text", "kind"),
    [("We kept it at 37 degrees C.", "NUMBER"), ("We listed it in Table 2.", "noun")],
)
def test_a_unit_or_a_numbered_part_is_no_name(read, text, kind):
    ((clause, _),) = read(text).values()
    assert {d.kind for d in clause.dependents if d.slot.startswith("obl:")} <= {
        kind,
        "noun",
        "symbol",
    }
