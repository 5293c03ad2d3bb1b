"""Ennya. The numbers E1 to E21 in this package are those of docs/ennya.md."""
