"""Inputs that a function describes by reading them, as a testlib validator does.

The function is run on different suppliers of values: text, random choices, every small choice in turn, or
the values of another test with one changed. Every value is held as a row of integers, its *cells*, so
that changing, shrinking and solving are written once for all kinds.
"""
