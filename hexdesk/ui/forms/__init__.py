"""What every form shares: its frame, message boxes, file dialogs and progress."""
