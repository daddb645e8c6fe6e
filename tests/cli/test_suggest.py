import json

import pytest

from foretype.cli.main import main
from tests.support import build_model


def test_suggestions_come_one_a_line(capsys):
    assert main(["suggest", "Thank you very ", "-k", "3"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], len(lines)) == ("much", 3)


def test_json_has_confidence_origin_and_the_phrase(capsys):
    main(["suggest", "Once upon ", "--json"])
    reply = json.loads(capsys.readouterr().out)
    first = reply["suggestions"][0]
    assert (reply["typed"], first["text"], first["origin"]) == ("", "a", "corpus")
    assert 0.5 < reply["phrase"]["confidence"] <= first["confidence"] <= 1


def test_nothing_to_offer_is_said_and_is_no_failure(capsys):
    assert main(["suggest", "asdf jkl qwpo zxcv "]) == 0
    assert capsys.readouterr() == ("", "foretype: no suggestions for this text\n")


def test_suggesting_teaches_nothing(capsys):
    for text in ["We met Okonkwo and Okonkwo left ", "Oko"]:
        main(["suggest", text])
    assert "Okonkwo" not in capsys.readouterr().out


def test_another_model_and_continue(tmp_path, capsys):
    model = build_model(tmp_path, "l'écran est noir.\n" * 5, language="fr")
    main(["suggest", "l’écr", "--model", str(model), "--continue", "5"])
    assert capsys.readouterr().out == "l’écran est noir.\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--model", "absent.db"], "is missing"), (["--profile", "../up"], "can't name a profile")],
)
def test_bad_input_gets_its_cause(capsys, options, cause):
    assert main(["suggest", "a", *options]) == 1
    assert cause in capsys.readouterr().err
