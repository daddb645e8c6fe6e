"""The writing surface: the text widget, and the suggestions, keys and speech that go with it."""
