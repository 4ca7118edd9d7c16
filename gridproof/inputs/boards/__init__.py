"""Boards: reading them, and making ones worth testing."""
