"""What the notebooks need besides mathematics: data, pictures, labs and exercises."""
