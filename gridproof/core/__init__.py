"""The few types that all the other packages share."""
