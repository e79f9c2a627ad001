"""Short words by which English text can be told from its neighbours'."""

FUNCTION_WORDS = frozenset(
    """
    about after and are at be been but by can could did does from had has have he her him his how
    if into is it its my not of or our she should than that the their them then there these they
    this those to we were what when which who will with would you your
    """.split()
)
"""Common in English and in no other language; so not "a", "in", "no", "on" or "was"."""

FOREIGN_WORDS = frozenset(
    """
    att auf aus av avec az che com como con cu da dan dans das dat de dei del della dem den der
    des det di die din dos du een egy ein eine el elle em en es est ett foi för für gli het hogy
    ich ik ikke il ile inte ist için ja je jest ke la las le les los mit más na nach não nem nicht
    nie niet non och og oli os para pas per pero por pour på que qui se sich sie się som sono su sur
    te til um uma un una und une untuk ve voor von yang że zijn zu à är é è în și
    """.split()
)
"""Common in other languages that use the Latin alphabet, and rare in English ("et al." is not)."""

LEADING_WORDS = frozenset("a an and as but its my of or our than the their your".split())
"""Words that hardly ever end a sentence."""
