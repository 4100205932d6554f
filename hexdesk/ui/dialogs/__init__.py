"""Forms that change the campaign in one undo step."""
