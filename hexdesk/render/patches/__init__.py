"""What every layer is drawn from: a patch of per-hex data, and smooth fields made from it.

May use `geometry`, `style` and `graphics`.
"""
