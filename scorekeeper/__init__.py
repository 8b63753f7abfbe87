"""A score pad for Canasta at a real table."""
