"""Fonts, and text as sprites or outlines. Where text goes is decided in `annotations`.

May use `style` and `graphics`.
"""
