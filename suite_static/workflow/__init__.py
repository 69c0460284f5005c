"""What fits a scan to a team: settings, suppressions, baselines, diffs, shards and fixes."""
