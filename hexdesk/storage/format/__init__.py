"""What is in a .hexdesk file, part by part. `docs/development/file-format.md` is the reference."""
