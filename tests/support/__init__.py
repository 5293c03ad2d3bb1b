"""What several tests share: scenes, clients, random fights and the promised surface."""
