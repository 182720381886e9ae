"""Pipelines, Dockerfiles and compose files."""
