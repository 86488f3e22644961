"""A few general mechanisms, and each initiative system as a TOML file over one of them."""
