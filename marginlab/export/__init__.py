"""Files to take away. The Export menu and `marginlab export` both make them here."""
