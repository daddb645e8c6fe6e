"""The optional neural model: installing it, running it, and mixing it with the n-gram model."""
