"""`suite-static server`: findings in an editor, by the Language Server Protocol."""

OPTIONS = (
    *("select", "ignore", "fail_on", "baseline"),
    *("model", "base_url", "verdict", "max_depth", "max_prompt_tokens", "max_output_tokens"),
    *("effort", "temperature", "votes", "concurrency", "max_cost"),
    *("untrusted", "no_cache", "cache_dir", "site_packages"),
)
"""The options of a scan that make sense in an editor."""
