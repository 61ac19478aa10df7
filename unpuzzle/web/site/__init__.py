"""The app as a static site, in which this package runs in the browser, on Pyodide."""
