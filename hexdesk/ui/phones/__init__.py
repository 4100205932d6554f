"""The players' map on their phones. A launch loads only `commands`."""
