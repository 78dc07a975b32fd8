"""Tables and headline numbers: the kinds that are text in a page."""
