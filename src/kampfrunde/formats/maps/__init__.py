"""Map files: Universal VTT, and the picture under the grid."""
