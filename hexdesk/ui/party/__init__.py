"""The party's forms."""
