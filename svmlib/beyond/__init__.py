"""Optional extensions, one module each. Nothing in the core imports them."""
