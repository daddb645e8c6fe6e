"""Tokens, sentences, case and folding: the one definition that builder and app share."""
