"""Time `tfidf-tui terms FOLDER` beside a script with `email` and scikit-learn, each as a whole process.

Usage: python tests/bench/mail.py FOLDER, where every file in FOLDER is a raw message.
"""

import os
import subprocess
import sys
import time
from subprocess import DEVNULL

# The script gives each message's top terms too. It is timed with each of the two policies of `email`.
PEER = """
import email, email.policy, sys
from pathlib import Path
from selectolax.lexbor import LexborHTMLParser
from sklearn.feature_extraction.text import TfidfVectorizer

def text_of(part):
    data = part.get_payload(decode=True) or b""
    try:
        text = data.decode(part.get_content_charset() or "latin-1", "replace")
    except LookupError:
        text = data.decode("latin-1")
    return LexborHTMLParser(text).text(separator=" ") if part.get_content_subtype() == "html" else text

texts = []
for path in sorted(filter(Path.is_file, Path(sys.argv[1]).rglob("*"))):
    message = email.message_from_bytes(path.read_bytes(), policy=getattr(email.policy, sys.argv[2]))
    bodies = [text_of(part) for part in message.walk() if part.get_content_maintype() == "text"]
    texts.append(" ".join([str(message["subject"]), *bodies]))
vectorizer = TfidfVectorizer()
weights = vectorizer.fit_transform(texts)
terms = vectorizer.get_feature_names_out()
for start, end in zip(weights.indptr, weights.indptr[1:]):
    print(*terms[weights.indices[start:end][weights.data[start:end].argsort()[::-1][:10]]])
"""
RUNS = 5
# With these set, a checkout would be compiled anew in each process, and every printed piece would be a system call.
UNUSUAL_VARIABLES = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")


def seconds(command):
    """Return the wall-clock time and the CPU time of a command, with its workers."""
    env = {name: value for name, value in os.environ.items() if name not in UNUSUAL_VARIABLES}
    start, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, *command], check=True, env=env, stdout=DEVNULL, stderr=DEVNULL)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - start, cpu


def main(folder):
    commands = {"tfidf-tui": ["-m", "tfidf_tui", "terms", folder, "-n", "10"]}
    commands |= {f"script, policy {policy}": ["-c", PEER, folder, policy] for policy in ("default", "compat32")}
    runs = [[seconds(command) for command in commands.values()] for _ in range(RUNS)]
    best = [min(times) for times in zip(*runs, strict=True)]
    for name, (wall, cpu) in zip(commands, best, strict=True):
        print(f"{name:24} {wall:5.2f} s ({wall / best[0][0]:.1f}×), CPU {cpu:5.2f} s ({cpu / best[0][1]:.1f}×)")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
