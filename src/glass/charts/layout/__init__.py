"""Room for the header, the legend, the axes, the panels and the labels, on a wide screen and a phone."""
