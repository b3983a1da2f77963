import modsite
from modsite.models.card import save_with_card
from modsite.sequence.modifications import KNOWN
from modsite.workspace import EXAMPLE, SHIPPED


def test_ten_small_models_that_reproduce_their_scores_and_cards(tmp_path):
    models = modsite.load_models()
    assert {model.target for model in models} == {known.name for known in KNOWN}
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*")) < 5_000_000
    for model in models:
        assert model.check() < 1e-4
        save_with_card(model.bundle, tmp_path / "card")
        card = (SHIPPED / model.target / "README.md").read_text()
        assert card == (tmp_path / "card" / "README.md").read_text()
        assert ("no site in tRNA" in card) >= (model.target in ("m1A", "m5C"))


def test_the_textbook_modifications_of_trna_phe_are_called():
    rows = modsite.scan(EXAMPLE).query("sequence_id == 'tRNA-Phe'")
    known = {(10, "m2G"), (16, "D"), (17, "D"), (26, "m22G"), (54, "m5U"), (55, "psi")}
    assert known <= set(zip(rows.position, rows.target, strict=True))
