"""What all titles share: seats, submissions, take-backs, replay and audit."""
