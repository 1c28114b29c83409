"""The Python interface, which `reportgen` exports."""
