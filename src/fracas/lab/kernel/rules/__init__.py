"""The twins of `fracas.rules`, for a fight that is played in full. The reasons for what they do are given there."""
