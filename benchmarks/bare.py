"""The sums that a file's own library gives with nothing around it: python bare.py FILE"""

import sys


def json_lines(path):
    from pyarrow import json

    return json.read_json(path).to_pandas()


def json_list(path):
    import pandas as pd

    return pd.read_json(path)


def workbook(path):
    import pandas as pd

    return pd.read_excel(path, engine="calamine")


if __name__ == "__main__":
    read = {"jsonl": json_lines, "json": json_list, "xlsx": workbook}[sys.argv[1].rpartition(".")[2]]
    read(sys.argv[1]).groupby("region")["price"].sum()
