"""The template-filling study: many small trainings, stored as they finish and spread over cores or a cluster."""
