"""The facts of Merlo and Stevenson (2001): their verbs, and their class means."""

_MEMBERS = {
    "manner-of-motion": """float gallop glide hike hop hurry jog jump leap march parade race rush
        scoot scurry skip tiptoe trot vault wander""",
    "change-of-state": """boil change clear collapse cool crack dissolve divide explode flood fold
        fracture harden melt open simmer solidify stabilize widen""",
    "object-drop": """borrow call carve clean dance inherit kick knit organize pack paint play reap
        rent sketch study swallow type wash yell""",
}
VERBS = {verb: name for name, verbs in _MEMBERS.items() for verb in verbs.split()}
"""The class of each of the 59 verbs of their Table 5."""

MEANS = {
    "manner-of-motion": (0.23, 0.07, 0.21, 0.00, 0.25),
    "change-of-state": (0.40, 0.33, 0.65, 0.12, 0.07),
    "object-drop": (0.62, 0.31, 0.65, 0.04, 0.15),
}
"""TRANS, PASS, VBN, CAUS and ANIM, from their Table 6."""
