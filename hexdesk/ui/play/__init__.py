"""Play mode: turning commands into steps, the procedure dock and the house rules."""
