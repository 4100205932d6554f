"""The players' own notes and pins, which the GM enters for them."""
