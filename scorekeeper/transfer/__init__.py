"""JSON and CSV, out and in. docs/data-formats.md describes the files."""
