"""What the app needs on Lambda and nowhere else."""
