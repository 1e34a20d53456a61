"""Adds ratings to a Parquet data set of sudoku, on Dask.

    pip install "dask[dataframe]"
    python rate_with_dask.py puzzles/ rated/ --column question

It runs in this machine's processes. With `--scheduler tcp://HOST:8786` and `dask[distributed]`, the same
code runs on a cluster whose workers have csp-engine and can reach both paths.
"""

import argparse

import dask.dataframe as dd
import pandas as pd

from csp_engine import Error, sudoku

COLUMNS = {"difficulty": "string", "se": "Float64", "se_capped": "boolean", "error": "string"}


def rate(puzzle):
    if not isinstance(puzzle, str):
        return None, None, None, "there is no puzzle"
    try:
        rating = sudoku.rate(puzzle, time_limit=60)
    except Error as error:
        return None, None, None, str(error)
    return rating.difficulty, rating.se, rating.se_capped, None


def with_ratings(part, column):
    ratings = pd.DataFrame([rate(puzzle) for puzzle in part[column]], part.index, list(COLUMNS))
    return part.assign(**ratings.astype(COLUMNS))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", help="a Parquet file, or a folder of them")
    parser.add_argument("destination", help="a folder for the same rows with their ratings")
    parser.add_argument("--column", default="puzzle", help="the column that has the puzzles")
    parser.add_argument("--scheduler", help="the address of a cluster")
    args = parser.parse_args()

    scheduler = "processes"
    if args.scheduler:
        from dask.distributed import Client

        scheduler = Client(args.scheduler)
    puzzles = dd.read_parquet(args.source)
    rated = puzzles.map_partitions(with_ratings, args.column, meta=with_ratings(puzzles.head(0), args.column))
    rated.to_parquet(args.destination, write_index=False, compute_kwargs={"scheduler": scheduler})


if __name__ == "__main__":
    main()
