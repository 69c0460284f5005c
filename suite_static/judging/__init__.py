"""Model verdicts: prompts, evidence, votes, the store, cost and batches."""
