"""LeetCode submissions: finding the method, and wrapping it in a program."""
