"""What Foretype learns from one writer, and the rules for learning it."""
