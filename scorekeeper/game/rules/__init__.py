"""What a table's rules are made of: its edition, seating, house rules and what it scores."""
