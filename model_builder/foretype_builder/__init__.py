"""Turns text into a model, a module a stage."""
