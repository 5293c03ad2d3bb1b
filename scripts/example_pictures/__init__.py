"""The pictures under the maps of the bundled examples."""
