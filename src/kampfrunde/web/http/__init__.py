"""What every route needs: access by role, language, templates, downloads and error responses."""
