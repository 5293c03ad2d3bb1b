"""The encounter builder: lining up a fight, and how hard it will be."""
