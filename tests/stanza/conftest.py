"""Train tiny stanza models that know `treebank.txt` by heart. They test the adapter alone."""

import json
from importlib import import_module
from pathlib import Path

import pytest

FEATURES = {
    "bought": "Tense=Past|VerbForm=Fin",
    "sold": "Tense=Past|VerbForm=Part|Voice=Pass",
}
NETWORK = "--no_pretrain --no_char --hidden_dim 32 --word_emb_dim 32 --dropout 0 --optim adam"
BIAFFINE = (
    f"{NETWORK} --num_layers 1 --tag_emb_dim 8 --deep_biaff_hidden_dim 16 --word_cutoff 1"
    " --word_dropout 0 --augment_nopunct 0 --no_second_optim --lr 0.02"
)
TREEBANK = "--train_file train.conllu --eval_file train.conllu --output_file out.conllu"
RECIPES = {
    "tokenize": (
        "tokenizer",
        "--txt_file train.txt --label_file labels --dev_txt_file train.txt --dev_label_file labels"
        " --mwt_json_file mwt.json --conll_file out.conllu --hidden_dim 16 --max_seqlen 60"
        " --batch_size 8 --dropout 0 --unit_dropout 0 --feat_unit_dropout 0 --tok_noise 0"
        " --lang en --lr0 0.03 --steps 100",
    ),
    "mwt": ("mwt_expander", f"{TREEBANK} --gold_file train.conllu --dict_only"),
    "pos": (
        "tagger",
        f"{TREEBANK} {BIAFFINE} --composite_deep_biaff_hidden_dim 8"
        " --max_steps 50 --eval_interval 50",
    ),
    "lemma": ("lemmatizer", f"{TREEBANK} --dict_only"),
    "depparse": (
        "parser",
        f"{TREEBANK} {BIAFFINE} --no_checkpoint --max_steps 60 --eval_interval 60",
    ),
    "ner": (
        "ner_tagger",
        f"--train_file ner.json --eval_file ner.json {NETWORK} --lr 0.03"
        " --max_steps 30 --eval_interval 30",
    ),
}


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    """A resources folder, laid out as `stanza.download` leaves one."""
    pytest.importorskip("stanza", reason="needs the stanza extra")
    import torch
    from stanza.utils.datasets import prepare_tokenizer_data

    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("stanza_resources")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("training"))
        write_training_files()
        prepare_tokenizer_data.main("train.txt train.conllu -o ./labels -m mwt.json".split())
        for processor, (module, options) in RECIPES.items():
            import_module(f"stanza.models.{module}").main(
                [
                    *f"{options} --shorthand en_tiny --cpu --save_name tiny.pt".split(),
                    *("--save_dir", str(folder / "en" / processor)),
                ]
            )
    english = {processor: {"tiny": {}} for processor in RECIPES}
    english["packages"] = {
        "default": dict.fromkeys(RECIPES, "tiny"),
        "no_entities": dict.fromkeys(["tokenize", "mwt", "pos", "lemma", "depparse"], "tiny"),
        "tags_only": {"tokenize": "tiny", "pos": "tiny", "lemma": "identity"},
    }
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return folder


def write_training_files():
    texts, rows, entities = [], [], []
    for line in Path(__file__).with_name("treebank.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        tokens, number = [], 0
        for token in line.split():
            spelling, _, words = token.rpartition("=")
            words = [word.split("/") for word in words.split("+")]
            if spelling:
                rows.append(f"{number + 1}-{number + len(words)}\t{spelling}" + "\t_" * 8)
            for form, lemma, upos, head, relation, *_ in words:
                number += 1
                columns = [form, lemma or form, upos, upos, FEATURES.get(form, "_"), head, relation]
                rows.append("\t".join([str(number), *columns, "_", "_"]))
            tokens.append({"text": spelling or words[0][0], "ner": "".join(words[0][5:]) or "O"})
        rows.append("")
        entities.append(tokens)
        texts.append(" ".join(token["text"] for token in tokens).replace(" .", "."))
    Path("train.txt").write_text(" ".join(texts) + "\n\n")
    Path("train.conllu").write_text("\n".join(rows) + "\n")
    Path("ner.json").write_text(json.dumps(entities))
