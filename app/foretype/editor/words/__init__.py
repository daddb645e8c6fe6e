"""The windows onto a writer's own words."""

from foretype.editor.words.learn import LearnDialog
from foretype.editor.words.my_words import MyWordsDialog

__all__ = ["LearnDialog", "MyWordsDialog"]
