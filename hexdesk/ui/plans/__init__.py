"""Plans in the window: adding one to a site, its pictures, its tools and its marks."""
