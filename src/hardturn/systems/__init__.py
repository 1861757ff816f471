"""The built-in rule systems, each reached through the `hardturn.systems` entry point."""
