"""What every route needs: language, templates, keys and roles, downloads and errors."""
