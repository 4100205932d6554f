"""The players' map as a page for a browser: one file to send, or live through `hexdesk.phones`."""
