"""PNG and JPEG pictures, written in bands, and pictures for virtual tabletops."""
