"""Notes and journal entries as rich text, with links and dice that can be clicked."""
