"""Attacks and the turn tracker."""
