"""Words whose full stop does not end a sentence."""

ABBREVIATIONS = frozenset(
    """
    adm al app approx apr art assn aug ave blvd brig bros ca capt cf ch cir cmdr co col corp cpl ct
    dec dept dist dr ed eds eq esq etc feb fed fig figs fr ft gen gov hon inc jan jr jul jun lt ltd
    maj messrs mlle mme mr mrs ms mt no nos nov oct op para pp pres prof pub pvt ref reg rep rev
    sec sen sep sept sgt sp spp sr st stat supp supt univ viz vol vols vs
    """.split()
)

ALSO_WORDS = frozenset({"app", "art", "fed", "fig", "figs", "no", "pub", "rep", "sec"})
"""Abbreviations only when capitalised: "Art. IV", but "She loves art." """
