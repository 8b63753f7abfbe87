"""What every subject's pages rely on."""
