"""A folder of notes as a site: its pages, its output folder, and keeping it up to date."""
