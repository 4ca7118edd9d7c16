"""Building and running users' code: programs in any language, functions, and problem files."""
