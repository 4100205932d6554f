"""Maps for a party to find or buy: preparing them, and handing them over."""
