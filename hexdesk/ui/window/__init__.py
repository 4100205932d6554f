"""The GM's window itself: its View and Window menus, and its remembered layout."""
