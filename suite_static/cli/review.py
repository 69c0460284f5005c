"""`suite-static review`: post a JSON report as a review of a GitHub Actions job's pull request."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It needs GITHUB_TOKEN. Where no review can be posted, it prints annotations. "
        "The exit code is the scan's."
    )
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="REPORT", help="a JSON report, or every shard's"
    )
    parser.add_argument(
        "--name", default="default", help="tells apart the reviews of jobs on one pull request"
    )


def run(arguments: argparse.Namespace) -> int:
    from suite_static.cli.output import tell, write_output
    from suite_static.output import render
    from suite_static.output.merging import merge
    from suite_static.output.pull_request import NotPosted, post_review

    report = merge(*arguments.paths)
    try:
        post_review(report, arguments.name)
    except NotPosted as error:
        tell(f"annotations in place of a review: {error}")
        write_output(render(report, "github"))
    else:
        write_output(render(report))
    return report.exit_code
