"""The page that chains saved fights into a whole evening."""
