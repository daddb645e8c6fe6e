"""The model file: its format and its reader."""
