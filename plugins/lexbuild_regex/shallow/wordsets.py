"""The few lemmas that the parser must know by name.

They settle attachments that tags alone leave open. So they list the frames of 289 verbs, which a
lexicon then partly echoes.
"""

from lexbuild.english.grammar import word_set

SAYING = word_set(
    """
    add admit agree announce answer argue ask assert begin call claim comment complain conclude
    continue cry declare demand echo exclaim explain gasp groan growl inquire insist interrupt laugh
    murmur mutter note observe plead protest recall reflect rejoin remark repeat reply report
    respond resume retort return roar say scream shout sigh snap sob stammer state suggest tell
    think urge warn whisper wonder write yell
    """
)
"""They report speech: '"Go," she said.'"""

THINKING = word_set(
    """
    acknowledge admit agree allege announce argue ask assume believe bet claim complain conclude
    confess confirm consider contend decide declare demonstrate deny determine discover doubt dream
    ensure estimate expect explain fancy fear feel figure find forget guess hear hold hope imagine
    imply indicate insist know learn maintain mean note notice predict presume pretend promise
    propose prove realise realize recall reckon recommend remember report reveal say see show state
    suggest suppose suspect swear tell think understand warn wish wonder worry
    """
)
"""A clause may follow with no *that*: "she believes the plan works"."""

TELLING = word_set(
    "advise ask assure convince inform notify persuade promise remind show teach tell warn"
)
"""A clause may follow the object: "she told him the plan works"."""

GIVING = word_set(
    """
    afford allow ask assign award bake book bring build buy cause charge cook cost deny do earn
    email fax feed fetch find get give grant guarantee hand leave lend loan mail make offer owe pass
    pay pour promise quote read refuse save sell send serve show sing spare take teach tell throw
    toss win wish write
    """
)
"""Two objects may follow: "she gave the dog a bone"."""

HANDING = word_set("give hand lend offer owe pay send show teach tell")
"""Two objects are likelier than a compound: "she gave Tom money"."""

NAMING = word_set(
    """
    appoint believe brand call christen consider crown declare deem designate dub elect entitle
    label make name nickname proclaim pronounce rename render term think title vote
    """
)
"""A noun may be said of the object: "they elected him president"."""

RESULTING = NAMING | word_set("drive find get have hold keep leave paint prove set turn want wipe")
"""An adjective may be said of the object: "it kept him warm"."""

LINKING = word_set("appear become remain seem")
"""A noun that follows is no object: "she became a doctor"."""

CONTROLLING = word_set(
    """
    advise allow appoint ask assume authorise authorize beg believe bind cause challenge choose
    command compel consider convince dare declare deem design destine determine direct drive empower
    enable encourage entitle estimate expect find forbid force get help hire impel implore incline
    induce inspire instruct intend invite know lead like mean motivate need oblige order permit
    persuade prefer prepare press pressure presume prompt prove push remind report request require
    say schedule see set show suppose teach tell tempt think train trust urge use want warn wish
    """
)
"""An infinitive may follow the object, or the passive: "they asked her to stay"."""

PERCEIVING = word_set(
    "bid catch feel find have hear help imagine keep leave let make notice observe see spend watch"
)
"""A bare infinitive or a participle may follow the object: "we saw him leave"."""

DEPRIVING = word_set(
    "accuse acquit assure convict convince cure deprive inform notify relieve remind rid rob strip"
)
"""An of-phrase after the object is the verb's: "they robbed the man of his watch"."""

TIMING = word_set(
    """
    be celebrate choose enjoy fix forget give have lose love mark name need recall remember require
    save set spend take waste
    """
)
"""A time may be their object: "she spent a week there"."""

TIMES = word_set(
    """
    afternoon autumn century day decade evening fortnight hour instant minute moment month morning
    night season second semester spring summer time today tomorrow tonight week weekend while winter
    year yesterday Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March
    April May June July August September October November December
    """
)
"""Nouns that date an event with no preposition: "she left last week"."""

MEASURES = {
    **dict.fromkeys(
        "% degree foot inch kilometer kilometre meter metre mile percent".split(), "mn"
    ),
    **dict.fromkeys(["bit", "lot"], "dn"),
}
"""Nouns that say how far or how much, each with the letters that end its phrase when it does."""

MOVING = word_set(
    "arrive hurry kneel lie move pause return rise run rush sit stand stay turn walk work"
)
"""A verb that follows gives a purpose or a manner: "she sat reading", "he turned to look"."""

TAKE_INFINITIVE = word_set(
    """
    ability attempt authority capacity chance courage decision desire duty effort failure freedom
    incentive intention need nothing anything something obligation opportunity permission plan power
    reason refusal right tendency time way willingness
    """
)
"""Nouns that an infinitive completes: "she has the right to vote"."""

TAKE_THAT = word_set(
    """
    argument assumption belief claim conclusion doubt evidence fact fear feeling hope hypothesis
    idea impression news notion possibility proof sense sign suggestion theory view
    """
)
"""Nouns that a that-clause completes: "she knows the fact that it works"."""

PARTICLES = word_set(
    "along apart around aside away back down forth in off on out over round through up"
)
SUBORDINATORS = word_set("after as before for like once since than till until")
NOUN_PREPOSITIONS = word_set("excluding including per such than versus")
"""They modify a noun wherever it stands: "she grows fruit such as figs"."""
