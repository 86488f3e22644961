"""The command language: parsing, completion and help. It knows a fight only as its sender may see it."""
