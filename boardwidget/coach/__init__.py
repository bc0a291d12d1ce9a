"""Review and analysis."""
