"""The month view, the calendar's editor, dated events and stays."""
