"""Brings users' picture files and folders of tiles into a campaign. Uses QtGui, never widgets."""
