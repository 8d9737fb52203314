"""Finds data files and reads each format as a grid."""
