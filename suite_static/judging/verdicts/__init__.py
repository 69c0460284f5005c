"""What a model's replies mean, and where they are kept."""
