"""The map styles: their fields, and the colours that the windows borrow.

May use `graphics`.
"""
