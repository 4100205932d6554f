"""How each part of a definition reads as a sentence with blanks. Nothing here is a widget."""
