"""What the app keeps on, and asks of, the computer that it runs on."""
