"""What stands for a fighter in a page: a portrait or an emblem, and the body's silhouette."""
