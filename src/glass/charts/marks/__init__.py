"""What charts are made of. A mark says what it needs of the scales, and draws itself in a panel."""
