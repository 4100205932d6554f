"""More maps than one: going between them, and adding, joining, comparing and deleting them."""
