"""Ways to look at a search: words, text, pictures, steps and comparisons."""
