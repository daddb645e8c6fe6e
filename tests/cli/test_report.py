import json

import pytest

from foretype.cli.main import main


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "tweets.txt"
    path.write_text("Thanks for the follow\nthanks for the RT\nhello\n")
    return path


def test_writes_the_page_and_the_same_figures_as_json(corpus):
    assert main(["report", "tweets.txt", "-o", "page.html", "--json", "figures.json"]) == 0
    figures = json.loads(corpus.with_name("figures.json").read_bytes())
    (source,) = figures["sources"]
    assert (figures["format_version"], source["name"], source["size"]["words"]) == (1, "tweets", 9)
    assert source["top"][2]["with_stop_words"][0] == {"text": "thanks for the", "count": 2}
    assert "9 words in 3 lines" in corpus.with_name("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    "outputs",
    [["-o", "tweets.txt"], ["-o", "a", "--json", "./tweets.txt"], ["-o", "a", "--json", "a"]],
)
def test_never_writes_over_a_source_or_its_own_page(corpus, outputs, capsys):
    assert main(["report", "tweets.txt", *outputs]) == 1
    assert "another" in capsys.readouterr().err
    assert corpus.read_text().startswith("Thanks")
    assert list(corpus.parent.iterdir()) == [corpus]


def test_a_failure_leaves_the_old_page(corpus, capsys):
    corpus.write_text("")
    corpus.with_name("page.html").write_text("old")
    assert main(["report", "tweets.txt", "-o", "page.html"]) == 1
    assert "no words" in capsys.readouterr().err
    assert corpus.with_name("page.html").read_text() == "old"
