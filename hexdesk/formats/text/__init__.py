"""Rows and blocks from CSV, XLSX, Markdown and HTML, for the readers of keys and tables."""
