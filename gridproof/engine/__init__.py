"""The search loop, and what becomes of a failure: confirming, shrinking and saving."""
