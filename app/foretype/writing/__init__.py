"""What a key or a pick does to the text, and what it teaches."""
