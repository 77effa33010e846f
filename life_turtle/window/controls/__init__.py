"""The menus, buttons, keys, panels and dialogs around the board."""
