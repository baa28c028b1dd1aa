"""The app with no server: `make site` puts this and the rest of the package in a browser."""
