"""The map on one page or as a poster, for a PDF or a printer."""
