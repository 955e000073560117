"""What builds the site's data: the archives of Python, the gallery, the card and the types."""
