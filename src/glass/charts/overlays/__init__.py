"""What a block lays over its kind of chart: more `marks`, and `highlight`."""
