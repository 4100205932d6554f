"""The GM's window itself: its View and Window menus, status bar and remembered layout."""
