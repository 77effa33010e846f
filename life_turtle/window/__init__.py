"""The desktop app: the menus, panels and dialogs around the board."""
