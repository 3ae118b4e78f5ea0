"""The course without a kernel: slides, and a static site."""
