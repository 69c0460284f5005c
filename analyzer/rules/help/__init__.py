"""The help of options and fields, and the schemas of tools."""
