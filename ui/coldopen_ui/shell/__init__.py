"""The program around the screens: its start, its window and its menus."""
