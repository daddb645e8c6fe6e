"""Mixing, filtering and ranking the words that may come next."""
