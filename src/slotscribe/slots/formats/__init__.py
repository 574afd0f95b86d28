"""Readers and writers of utterance files, one format a module."""
