"""A table and a block to a picture.

`engine.warm_up` is light to import. `drawing.draw`, `drawing.export` and `kinds.KINDS` need pandas and Altair.
"""
