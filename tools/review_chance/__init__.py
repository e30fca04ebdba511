"""Fits the weights of the review's chance of winning, and checks them on other games."""
