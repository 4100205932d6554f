"""What every layer shares: errors, limits, the model base class, files and Markdown."""
