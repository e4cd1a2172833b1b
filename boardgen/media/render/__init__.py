"""Scenes to SVG and PDF, meshes to PNG, page furniture and languages: what every medium draws with."""
