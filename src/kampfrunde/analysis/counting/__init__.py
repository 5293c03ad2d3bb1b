"""The simulator's inner loop: playing many fights and adding them up. Compiled."""
