"""The library as its page has it: a list to filter, stat blocks, and forms for creatures and spells."""
