"""The widgets: thin, with traits in and requests out."""
