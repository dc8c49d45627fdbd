"""The companion as static files: the same app, run by Pyodide inside the browser."""
