"""Run Redis, gunicorn and the workers on one machine."""
