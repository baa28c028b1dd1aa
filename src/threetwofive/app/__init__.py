"""The app in the browser: a thin layer over the rest, which holds no rule."""
