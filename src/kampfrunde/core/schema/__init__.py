"""How users' data is declared, checked, changed and written back."""
