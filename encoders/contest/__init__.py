"""The input formats of two programming contests."""
