"""The paper part of a kit, and the reports."""
