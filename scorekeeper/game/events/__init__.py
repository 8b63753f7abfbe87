"""An event: who came, and rounds of ordinary matches."""
