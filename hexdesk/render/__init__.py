"""One renderer for the editor, the projector and pictures. Uses QtGui, never widgets."""
