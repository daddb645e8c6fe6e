import json

import pytest

from foretype.cli.main import main
from tests.support import build_model

TEXT = "Red apples grow.\nGreen pears fall.\n" * 20


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "fruit.txt"
    path.write_text(TEXT)
    return str(path)


def evaluate(capsys, *arguments):
    assert main(["evaluate", "--json", *arguments]) == 0
    return {name: each["mean"] for name, each in json.loads(capsys.readouterr().out).items()}


def test_models_side_by_side(tmp_path, text, capsys):
    models = []
    for name, corpus in [("fruit", TEXT), ("pets", "Cats purr.\n")]:
        (tmp_path / name).mkdir()
        models += ["--model", str(build_model(tmp_path / name, corpus))]
    fruit, pets = evaluate(capsys, text, *models).values()
    assert (fruit["words"], fruit["top3"], fruit["unknown"]) == (120, 100, 0)
    assert (pets["saved"], pets["unknown"]) == (0, 100)
    main(["evaluate", text, *models])
    assert len(capsys.readouterr().out.splitlines()) == 3


def test_folds_test_on_every_line_once(text, capsys):
    results = evaluate(capsys, text, "--folds", "2", "--order", "2", "--order", "3")
    assert list(results) == ["order 2, kneser-ney", "order 3, kneser-ney"]
    assert [figures["words"] for figures in results.values()] == [60, 60]


def test_held_out_lines_are_not_built_from(tmp_path, capsys):
    path = tmp_path / "unique.txt"
    path.write_text("\n".join(a + b + "zz" for a in "bcdfg" for b in "aeiou"))
    (figures,) = evaluate(capsys, str(path), "--hold-out", "0.3").values()
    assert figures["unknown"] == 100


def test_the_way_a_file_was_saved_changes_nothing(tmp_path, text, capsys):
    saved = tmp_path / "notepad.txt"
    saved.write_bytes(TEXT.replace("\n", "\r\n\r\n").encode("utf-16"))
    scores = [evaluate(capsys, path)["bundled"]["saved"] for path in (text, str(saved))]
    assert scores[0] == scores[1]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("1 2 3", [], "no words"),
        ("a", ["--folds", "1"], "2 or more"),
        ("a", ["--order", "3"], "need"),
    ],
)
def test_bad_input_gets_its_cause(tmp_path, capsys, content, options, cause):
    path = tmp_path / "text.txt"
    path.write_text(content)
    assert main(["evaluate", str(path), *options]) == 1
    assert cause in capsys.readouterr().err


def test_decomposed_accents_and_no_break_spaces_score_as_typed(tmp_path, capsys):
    scores = []
    for line in ("We met at the café today.", "We met\u00a0at the cafe\u0301 today."):
        (path := tmp_path / "note.txt").write_text(line, encoding="utf-8")
        figures = evaluate(capsys, str(path))["bundled"]
        scores.append((figures["words"], figures["saved"]))
    assert scores[0] == scores[1]
