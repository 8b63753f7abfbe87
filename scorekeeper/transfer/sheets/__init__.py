"""Reading the score sheets that people keep themselves."""
