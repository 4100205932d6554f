"""What a command is, and the menus and toolbar made from a table of them."""
