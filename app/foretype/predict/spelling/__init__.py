"""Flexible spelling: the words that a misspelling may stand for."""
