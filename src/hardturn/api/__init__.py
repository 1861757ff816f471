"""What `import hardturn` offers, gathered from the layers below."""
