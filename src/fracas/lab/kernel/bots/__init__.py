"""The twins of `lab.bots`."""
