"""Play one encounter many times under each system, and measure the difference."""
