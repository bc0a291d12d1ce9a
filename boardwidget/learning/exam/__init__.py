"""What `accuracy` asks, where the answers come from, and its report."""
