"""The compiled Connect Four engine. Its modules need Numba, so `Knowledge` loads them."""
