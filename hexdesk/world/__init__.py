"""What the GM authors, and the reversible edits that change it."""
