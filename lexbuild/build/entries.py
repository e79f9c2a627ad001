"""Choose the lexicon's entries, and mark those that are probably not verbs."""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Ints, Tally
from lexbuild.build.options import BuildOptions
from lexbuild.english.lemmas import is_verb
from lexbuild.errors import InputError
from lexbuild.induction.shards import Shards
from lexbuild.store.draft import Draft
from lexbuild.store.write_model import row_ids

# A word that no dictionary lists is believed once it has been used this often, in two forms.
_BELIEVED_FROM = 5


@dataclass(frozen=True)
class Entries:
    ids: Ints
    """The id of each verb of the vocabulary, or 0 if it is left out."""
    missing: tuple[str, ...]
    """Verbs that were asked for but never used."""


def write_entries(draft: Draft, shards: Shards, options: BuildOptions) -> Entries:
    verbs, forms = list(shards.vocabulary.verbs), list(shards.vocabulary.forms)
    tally = Tally()
    for shard in shards:
        tally.add(shard.clauses["verb"].astype(np.int64) * len(forms) + shard.clauses["form"])
    keys, form_counts = tally.totals()
    verb, form = np.divmod(keys, len(forms))
    counts = np.bincount(verb, form_counts, len(verbs))
    kept = (counts > 0) & [not options.verbs or lemma in options.verbs for lemma in verbs]
    if not kept.any():
        raise InputError(f"The corpus uses none of these verbs: {', '.join(options.verbs)}.")

    bases = [lemma.split()[0] for lemma in verbs]
    attested = (counts >= _BELIEVED_FROM) & (np.bincount(verb, minlength=len(verbs)) > 1)
    english = options.language_code == "en"
    believed = attested | [is_verb(base) if english else base.isalpha() for base in bases]
    ids = row_ids(kept)
    draft.insert(
        "verbs",
        id=ids[kept],
        lemma=np.array(verbs, object)[kept],
        base=np.array(bases, object)[kept],
        count=counts[kept],
        doubtful=~believed[kept],
    )
    draft.insert(
        "verb_forms",
        form=np.array(forms, object)[form[kept[verb]]],
        verb_id=ids[verb[kept[verb]]],
        count=form_counts[kept[verb]],
    )
    written = {lemma for lemma, is_kept in zip(verbs, kept, strict=True) if is_kept}
    return Entries(ids, tuple(lemma for lemma in options.verbs if lemma not in written))
