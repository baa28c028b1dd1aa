"""Double-dummy search: a plain reference, and a compiled one fed by tables from the spec."""
