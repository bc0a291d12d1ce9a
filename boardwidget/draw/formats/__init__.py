"""Pictures for paper and slides: PDF, PNG, GIF, TikZ, and black and white."""
