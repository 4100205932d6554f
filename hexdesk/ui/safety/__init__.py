"""Protecting work: autosave, recovery, backups, careful saving and unexpected faults."""
