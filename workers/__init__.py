"""The jobs that rq workers run."""
