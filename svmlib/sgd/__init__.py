"""What steers PrimalSVC's plain SGD: its coordinates, its step sizes, and when it stops."""
