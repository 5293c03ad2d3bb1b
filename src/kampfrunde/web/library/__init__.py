"""The pages of the catalogue, the import and the party."""
