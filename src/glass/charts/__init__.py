"""A table and a block to a picture.

`engine` is light to import. `drawing.draw`, `drawing.export` and `kinds.KINDS` need pandas and Altair.
"""
