"""Holds today's tree to what the release gives; see scripts/check-release."""
