"""Running Python on values that stand for many inputs at once. docs/prove.md says what is covered.

`terms`, `formulas` and `paths` know nothing of Python. `integers`, `strings` and `containers` are the stand-ins for its
values, and the other modules run a user's program on them.
"""
