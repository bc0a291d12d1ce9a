"""Static pages, which run the presenters on Pyodide and need no kernel."""
