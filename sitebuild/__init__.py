"""The site that runs the scorekeeper on a phone alone, and its builder. docs/phone.md says how it works."""
