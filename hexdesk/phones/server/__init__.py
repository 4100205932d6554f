"""What talks to the phones. It handles only bytes and plain data, and knows nothing of maps."""
