"""A block and its rows to a picture.

A kind reads columns into `channels` and returns `marks`. `scales` are resolved from all the marks, `layout`
gives them their room, and `output` has Altair and Vega draw them. `engine_process` is light to import.
"""
