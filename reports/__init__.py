"""A record in; PDF, SVG or text out."""
