"""Looking back at play, and practising."""
