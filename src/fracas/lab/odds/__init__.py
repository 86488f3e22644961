"""The party's chances from the turn that is up, for the GM alone."""
