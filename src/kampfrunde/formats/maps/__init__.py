"""Map files: Universal VTT, and the pictures under the grid."""
