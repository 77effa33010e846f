"""The extras of the Learn menu. They plug into the window, which knows nothing of them."""
