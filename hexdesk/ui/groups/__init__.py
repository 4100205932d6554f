"""The named layers of a map: their form, and the choice of one in a tool."""
