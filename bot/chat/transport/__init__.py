"""Answering an interaction, sending and editing, and the gateway. It knows no backgammon."""
