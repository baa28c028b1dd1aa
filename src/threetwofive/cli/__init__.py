"""The `threetwofive` command: a thin layer over the API."""
