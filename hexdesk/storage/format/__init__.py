"""What is in a .hexdesk file, part by part. `docs/file-format.md` is the reference."""
