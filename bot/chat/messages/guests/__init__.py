"""Guests, and the imports that bring most of them."""
