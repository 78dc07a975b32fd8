"""What maps share: matching rows to features, projecting, and outlines in pixels."""
