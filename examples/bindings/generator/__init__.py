"""Makes api.json from the headers, and each language's raw declarations from api.json."""
