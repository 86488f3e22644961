"""Fifth edition. Each format is read into a `block.Block`, of which `block.add_block` makes the creature."""
