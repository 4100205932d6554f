"""The campaign's calendar, and the events that are set in it."""
