"""The .hexdesk file, and opening whatever file the GM chooses."""
