"""The Settings form: what belongs to this computer, and not to a campaign."""
