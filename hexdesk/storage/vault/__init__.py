"""Writing a vault's files, and opening a folder of notes as a campaign."""
