"""A problem that a user describes in one file, with all else derived from its rules."""
