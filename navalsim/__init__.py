"""A turn-based naval battle simulator on a hex grid."""
