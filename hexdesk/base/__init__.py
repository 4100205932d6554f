"""What every layer shares: errors, limits, the model base class and bundled files."""
