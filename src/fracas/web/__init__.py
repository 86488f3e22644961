"""The server and its pages. Input and output only: no rule of the game is here."""
