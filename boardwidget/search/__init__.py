"""Search trees, the searches that grow them, and the ways to look at them."""
