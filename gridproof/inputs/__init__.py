"""Kinds of input: how each is read, drawn, changed and simplified."""
