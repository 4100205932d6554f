"""The procedure dock of Play mode."""
