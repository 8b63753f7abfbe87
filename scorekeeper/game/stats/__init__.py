"""A group's figures, worked out from the summaries of its matches, oldest first."""
