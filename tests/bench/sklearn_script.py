"""The peer of a whole command: the script that one would write for a document's top terms."""

import csv
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

path = Path(sys.argv[1])
if path.suffix == ".csv":
    csv.field_size_limit(2**31 - 1)
    with path.open(encoding="utf-8", newline="") as stream:
        texts = [row["text"] for row in csv.DictReader(stream)]
else:
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
    texts = [file.read_text("utf-8") for file in files]
    if files[0].suffix == ".html":
        from selectolax.lexbor import LexborHTMLParser

        texts = [LexborHTMLParser(text).text(separator=" ") for text in texts]

vectorizer = TfidfVectorizer()
weights = vectorizer.fit_transform(texts)[0].toarray()[0]
print(vectorizer.get_feature_names_out()[weights.argsort()[::-1][:10]])
