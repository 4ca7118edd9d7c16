"""Problems from users' files."""
