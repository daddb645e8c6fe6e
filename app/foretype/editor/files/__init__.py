"""Documents on disk: their bytes, their recovery journals and the session. No widgets here."""
