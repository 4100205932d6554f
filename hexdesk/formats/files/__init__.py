"""Opening untrusted files: their text, their program, XML and JSON, and files that they name."""
