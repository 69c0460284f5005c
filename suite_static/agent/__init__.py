"""The user's coding agent as the judge: questions out, answers in."""
