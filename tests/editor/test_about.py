from foretype.editor.about import AboutDialog


def test_shows_the_models_credits_as_plain_text(qtbot):
    dialog = AboutDialog("<b>Tatoeba</b> & friends")
    qtbot.addWidget(dialog)
    assert dialog.credits.toPlainText() == "<b>Tatoeba</b> & friends"


def test_shows_qts_licence(qtbot):
    dialog = AboutDialog("")
    qtbot.addWidget(dialog)
    names = dialog.licences.names
    names.setCurrentRow([names.item(row).text() for row in range(names.count())].index("Qt"))
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in dialog.licences.text.toPlainText()
