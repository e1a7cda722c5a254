"""The `mledger` command: words in, text out."""
